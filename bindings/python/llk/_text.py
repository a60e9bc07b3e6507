"""A board as text and as JSON, in the forms that the program llk reads and writes."""
from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._extension import Board

ANY_TURNS = 2**31 - 1  # the extension imports this module, and so cannot be asked


def saved(board: Board, empty: int, wall: int) -> dict[str, Any]:
    marks = {empty: ".", wall: "#"}
    return {"llk": 1, "rows": board.rows, "cols": board.cols,
            "turns": "any" if board.turns == ANY_TURNS else board.turns,
            "ring": board.ring, "shift": board.shift,
            "cells": [[marks.get(cell) or str(cell) for cell in row] for row in board.cells()]}


def to_json(board: Board, empty: int, wall: int) -> str:
    return json.dumps(saved(board, empty, wall), separators=(",", ":"))


def to_text(board: Board, empty: int, wall: int) -> str:
    parts = saved(board, empty, wall) | {"ring": "yes" if board.ring else "no"}
    width = max(len(word) for row in parts["cells"] for word in row)
    header = "llk 1 rows={rows} cols={cols} turns={turns} ring={ring} shift={shift}".format(**parts)
    return "\n".join([header, *(" ".join(w.rjust(width) for w in row) for row in parts["cells"])])


def read_cell(word: object, empty: int, wall: int) -> int:
    if word in (".", "#"):
        return empty if word == "." else wall
    if not (isinstance(word, str) and word.isascii() and word.isdigit()
            and str(int(word)) == word):
        raise ValueError(f"a cell must be '.', '#' or a number in quotes, not {word!r}")
    if int(word) in (empty, wall):
        name = "empty" if int(word) == empty else "wall"
        raise ValueError(f"{word} is a kind of tile on this board: pass another number as {name}=")
    return int(word)


def read_json(given: object, empty: int, wall: int) -> dict[str, Any]:
    """The arguments of Board."""
    problem = "this is not one board as to_json() or `llk deal --json` writes it"
    try:
        given = given.removeprefix("\ufeff") if isinstance(given, str) else given
        parts = json.loads(given) if isinstance(given, (str, bytes)) else given
    except ValueError as error:
        raise ValueError(f"{problem}: {error}") from None
    if not (isinstance(parts, dict) and parts.get("llk") == 1
            and parts.keys() >= {"turns", "ring", "shift", "cells"}
            and isinstance(parts["cells"], list)
            and all(isinstance(row, list) for row in parts["cells"])):
        raise ValueError(problem)
    return {"rows": [[read_cell(word, empty, wall) for word in row] for row in parts["cells"]],
            "turns": ANY_TURNS if parts["turns"] == "any" else parts["turns"],
            "ring": parts["ring"], "shift": parts["shift"], "empty": empty, "wall": wall}
