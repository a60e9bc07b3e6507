"""Times the package against span.py. docs/bindings.md has the method."""
import platform
import random
from array import array
from itertools import combinations
from statistics import median
from time import perf_counter_ns
from typing import Any, Callable, NamedTuple

import llk
from span import SpanBoard

GAMES, ROUNDS = 40, 11


class Turn(NamedTuple):
    flat: "array[int]"
    move: llk.Move
    links: int


Game = tuple[list[list[int]], list[Turn]]
Loop = Callable[[Any, list[llk.Move], "array[int]"], int]


def record(seed: int) -> Game:
    """A game of seeded random moves, to its end. Both boards must agree at every position."""
    board, choose, turns = llk.deal(8, 18, seed), random.Random(seed).choice, []
    cells = board.cells()
    span = SpanBoard(cells)
    while moves := board.moves():
        kinds: dict[int, list[llk.Position]] = {}
        for _, tile in span.places:
            kinds.setdefault(board[tile], []).append(tile)
        kinds.pop(0, None)
        pairs = sorted(pair for tiles in kinds.values() for pair in combinations(tiles, 2))
        assert [pair for pair in pairs if span.linked(*pair)] == moves == sorted(span.moves())
        assert [pair for pair in pairs if board.linked(*pair)] == moves
        move = choose(moves)
        flat = array("i", [number for a, b in pairs for number in a + b])
        turns.append(Turn(flat, move, len(moves)))
        board.remove(*move)
        span.remove(*move)
    return cells, turns


def calls(board: Any, pairs: list[llk.Move], flat: "array[int]") -> int:
    links = 0
    for a, b in pairs:
        if board.linked(a, b):
            links += 1
    return links


def batch(board: Any, pairs: list[llk.Move], flat: "array[int]") -> int:
    return bytes(board.linked_many(flat)).count(1)


def listing(board: Any, pairs: list[llk.Move], flat: "array[int]") -> int:
    return len(board.moves())


def prepared(cells: list[list[int]]) -> llk.Board:
    board = llk.Board(cells)
    board.prepare()
    return board


def nanoseconds(games: list[Game], loop: Loop, make: Callable[[Any], Any]) -> list[int]:
    """Plays the games, and times the loop in each position. The moves are off the clock."""
    times = []
    for cells, turns in games:
        board = make(cells)
        for flat, move, links in turns:
            pairs = list(zip(zip(flat[::4], flat[1::4]), zip(flat[2::4], flat[3::4])))
            start = perf_counter_ns()
            found = loop(board, pairs, flat)
            times.append(perf_counter_ns() - start)
            assert found == links
            board.remove(*move)
    return times


def main() -> None:
    games = [record(seed) for seed in range(1, GAMES + 1)]
    positions = sum(len(turns) for _, turns in games)
    pairs = sum(len(turn.flat) // 4 for _, turns in games for turn in turns)
    print(f"8x18, {GAMES} games, {positions} positions, {pairs} pairs, "
          f"Python {platform.python_version()}\n"
          "The boards are prepared. That, and making the moves, is off the clock.")
    for name, theirs, ours, count in (("linked, a call", calls, calls, pairs),
                                      ("linked_many, a pair", calls, batch, pairs),
                                      ("moves, a listing", listing, listing, positions)):
        rounds = [(nanoseconds(games, theirs, SpanBoard), nanoseconds(games, ours, prepared))
                  for _ in range(ROUNDS)]
        span, package = (sum(map(median, zip(*side))) / count for side in zip(*rounds))
        print(f"{name:20} span {span:8.1f} ns   llk {package:7.1f} ns   {span / package:.1f}x")


if __name__ == "__main__":
    main()
