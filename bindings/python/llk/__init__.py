"""The link test of Lianliankan (Shisen-Sho, Onet), and whole games on top of it.

>>> board = Board([[1, 2, 2, 1]])
>>> board.linked((0, 0), (0, 3))
True

A position is (row, col), from 0, at the top left.
"""
from operator import index
from typing import Any, Literal

from . import _extension, _text
from ._arrays import Rows
from ._extension import ANY_TURNS, MAX_SIDE, WALL, Board
from ._results import Error, Hint, Move, Position, Shift, Solution

__all__ = ["ANY_TURNS", "MAX_SIDE", "WALL", "Board", "Error", "Hint", "Move", "Position", "Shift",
           "Solution", "deal", "deal_onto", "from_json"]
__version__: str = _extension.VERSION


def deal(rows: int, cols: int, seed: int = 1, solvable: bool = False, *,
         copies: int | Literal["random"] | None = None, kinds: int | None = None,
         turns: int = 2, ring: bool = True, shift: Shift = "none") -> Board:
    """A full board of shuffled tiles: the same deal as `llk deal` gives for these options."""
    shape = index(rows), index(cols)
    if not all(1 <= side <= MAX_SIDE for side in shape):
        raise ValueError(f"each side must be 1 to {MAX_SIDE}, not {rows}x{cols}")
    layout = memoryview(b"\1" * (shape[0] * shape[1])).cast("B", shape)
    return deal_onto(layout, seed, solvable, copies=copies, kinds=kinds,
                     turns=turns, ring=ring, shift=shift)


def deal_onto(layout: Rows, seed: int = 1, solvable: bool = False, *,
              copies: int | Literal["random"] | None = None, kinds: int | None = None,
              turns: int = 2, ring: bool = True, shift: Shift = "none") -> Board:
    """A deal in the shape of `layout`: its tiles get new kinds, and its 0 and WALL cells stay."""
    if kinds is not None and index(kinds) < 1:
        raise ValueError(f"kinds must be 1 or more, not {kinds}")
    if copies is None:
        copies = 4 if kinds is None else 2
    elif copies == "random":
        copies = _extension.RANDOM_COPIES
    elif isinstance(copies, str) or index(copies) < 2 or copies % 2:
        raise ValueError(f"copies must be an even number from 2 up, or 'random', not {copies!r}")
    return _extension.deal(Board(layout, turns, ring, shift), seed, copies, kinds or 0, solvable)


def from_json(saved: str | bytes | dict[str, Any], empty: int = 0, wall: int = WALL) -> Board:
    """The board, with its rules, that Board.to_json() or `llk deal --json` wrote."""
    return Board(**_text.read_json(saved, empty, wall))
