"""Runs a user's Python file over the line protocol of docs/protocol.md.

Requests come on descriptor 3, and replies go to descriptor 4. runner.c describes the two
requests that the protocol lacks.
"""

from __future__ import annotations

import copy
import importlib.machinery
import importlib.util
import inspect
import operator
import os
import sys
import time
import traceback
from types import ModuleType
from typing import Callable, TextIO


class Unfit(Exception):
    """The file is not what the runner needs."""


def import_file(path: str) -> ModuleType:
    """Imports it under a name of ours, so that its __main__ block does not run."""
    name, folder = "llk_outside", os.path.dirname(path)
    sys.path[0] = folder
    sys.argv = [path]
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(
        name, path, loader=loader, submodule_search_locations=[folder]
    )
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def takes(function: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Compiled functions may have no signature.
        pass
    return True


class Function:
    """The user's two functions, and the board that they hold."""

    def __init__(self, module: ModuleType) -> None:
        linked = getattr(module, "linked", None)
        if not callable(linked) or not takes(linked, 5):
            raise Unfit("it must define linked(board, r1, c1, r2, c2)")
        if inspect.isgeneratorfunction(linked) or inspect.iscoroutinefunction(linked):
            raise Unfit("linked must return its answer, without yield or async")
        # `from json import load` is not meant for us.
        load = getattr(module, "load", None)
        homes = (module.__name__, getattr(linked, "__module__", ""))
        is_ours = callable(load) and getattr(load, "__module__", None) in homes
        self.load = load if load and is_ours and takes(load, 1) else None
        self.linked: Callable[..., object] = linked
        self.board: list[list[int]] = []
        self.rows: list[list[int]] = []
        self.clean: list[list[int]] = []

    def answer(self, request: str) -> str:
        verb, *words = request.split()
        numbers = list(map(int, words))
        if verb == "board":
            return self.show(numbers[0], numbers[1], numbers[2:])
        return self.tell(numbers[1:]) if verb == "value" else self.ask(numbers[1:])

    def show(self, rows: int, cols: int, cells: list[int]) -> str:
        self.board = [cells[row * cols:(row + 1) * cols] for row in range(rows)]
        if self.load:
            self.load(self.board)
        self.rows = self.board[:]
        self.clean = [copy.copy(row) for row in self.board]
        return "ok"

    def ask(self, numbers: list[int]) -> str:
        linked, board, clock = self.linked, self.board, time.perf_counter_ns
        pairs = list(zip(*[iter(numbers)] * 4))
        start = clock()
        words = ["1" if linked(board, r1, c1, r2, c2) else "0" for r1, c1, r2, c2 in pairs]
        took = clock() - start
        if self.put_back():
            words.append("changed")
        return " ".join([str(took), *words])

    def tell(self, numbers: list[int]) -> str:
        """As ask, for one pair, after a line with the value that was returned."""
        value = self.linked(self.board, *numbers)
        text = " ".join(repr(value).split())
        return f"={text}\n0 {1 if value else 0}" + (" changed" if self.put_back() else "")

    def put_back(self) -> bool:
        """The same rows, with the same cells, since `load` may have kept them. True if changed."""
        board, rows = self.board, self.rows
        if len(board) == len(rows) and all(map(operator.is_, board, rows)) and rows == self.clean:
            return False
        board[:] = rows
        for row, clean in zip(rows, self.clean):
            if row != clean:
                row[:] = clean
        return True


def describe(error: BaseException, path: str) -> str:
    """One line: the exception, and the last place in the user's folder that it passed."""
    if isinstance(error, Unfit):
        return str(error)
    text = str(error)
    places = [
        (frame.filename, frame.lineno)
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith(os.path.dirname(path)) and frame.filename != __file__
    ]
    if isinstance(error, SyntaxError) and error.filename:
        text = error.msg
        places.append((error.filename, error.lineno))
    words = type(error).__name__ + (": " + text if text else "")
    if places:
        words += f" ({os.path.basename(places[-1][0])}:{places[-1][1]})"
    return " ".join(words.split())


def serve(path: str, requests: TextIO, replies: TextIO) -> None:
    def reply(line: str) -> None:
        sys.stdout.flush()
        replies.write(line + "\n")
        replies.flush()

    try:
        function = Function(import_file(path))
    except BaseException as error:  # sys.exit() in the user's code is a fault too.
        is_program = isinstance(error, (EOFError, SystemExit))
        advice = '; put the program itself under if __name__ == "__main__":' if is_program else ""
        return reply("error " + describe(error, path) + advice)
    reply("ready")
    for line in requests:
        try:
            reply(function.answer(line))
        except BaseException as error:
            reply("error " + describe(error, path))
            if "resume\n" in requests:  # Reads up to that line.
                reply("ok")


if __name__ == "__main__":
    serve(
        os.path.abspath(sys.argv[1]),
        open(3, encoding="ascii"),
        open(4, "w", encoding="utf-8", errors="backslashreplace"),
    )
