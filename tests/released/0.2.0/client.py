"""A program as a user of release 0.2.0 wrote it. It uses every name, argument and error of the
package, and opens boards.pickle, which it wrote then with the argument `save`."""
import array
import copy
import pickle
import sys
from collections.abc import Callable

import llk
import numpy as np

CELLS = [[1, 2, 2, 1], [3, llk.WALL, 0, 4], [4, 5, 5, 3]]


def show(board: llk.Board) -> None:
    print(board.rows, board.cols, board.turns, board.ring, board.shift, board.tiles_left,
          board.history_depth, board.cells(), board.moves())


def refused(call: Callable[[], object]) -> None:
    try:
        call()
    except llk.Error as error:
        print("Error", isinstance(error, ValueError), error.reason)
    except Exception as error:
        print(type(error).__name__)


print(llk.ANY_TURNS, llk.MAX_SIDE, llk.WALL, llk.__version__.count("."))
a: llk.Position = (0, 0)
move: llk.Move = (a, (0, 3))
down: llk.Shift = "down"

board = llk.Board(CELLS)
show(board)
print(repr(board), board.core, board[1, 1], board.hint(), board.linked(*move), board.path(*move))
print(board.linked(a, [9, 9]), board.path(a, (0, 1)), board.linked_many([move, (a, a)]))
print(board.linked_many(array.array("i", [0, 0, 0, 3])).tolist())
for shape in (2, 4), (2, 2, 2), (8,):
    print(repr(board.linked_many(np.array([0, 0, 0, 3, 0, 0, 0, 1]).reshape(shape))))
show(llk.Board(np.array([[0, -1, 0], [9, 1, 1]], "i1"), 1, False, "left", -1, 9))
show(llk.Board(rows=CELLS, turns=llk.ANY_TURNS, ring=False, shift=down, empty=5, wall=llk.WALL))

board = llk.deal(4, 6, 7, True, shift=down)
board.remove(*board.moves()[-1])
print(board.moved())
board.remove_tiles(board.moves()[0])
board.shuffle()
board.shuffle(3, True)
board.shuffle(seed=2**64 - 1, solvable=False)
board.undo()
for twin in board.copy(), copy.copy(board), copy.deepcopy(board):
    show(twin)
board.forget_history()
show(board)
board.reload([[1] * 6] * 4)
board[0, 0] = 0
print(board.cells())

show(llk.deal(2, 4))
show(llk.deal(rows=4, cols=4, seed=3, solvable=True, copies=2, turns=1, ring=False))
show(llk.deal(4, 4, copies="random", kinds=3))
show(llk.deal_onto(CELLS, 5, True, kinds=2))
show(llk.deal_onto(layout=[[True, False, True]], seed=5, solvable=False, copies=2, turns=0,
                   ring=False, shift="left"))

game = llk.deal(6, 8, solvable=True)
solution: llk.Solution = game.solve(seconds=None, steps=10**9)
print(bool(solution), solution.verdict, len(solution.moves), repr(solution.reason),
      solution.steps > 0, game.solve(60.0, 1).verdict)
while hint := game.hint(safe=True, seconds=None, steps=None):
    assert isinstance(hint, llk.Hint) and hint.verdict == "solvable"
    game.remove(*hint)
print(game.tiles_left, game.history_depth, game.hint(), game.hint(True, 1.0, 5))
lost = llk.Board([[1, 2, 3], [2, 1, 3]], ring=False)
print(lost.hint(safe=True), bool(lost.solve()), lost.solve().verdict, lost.solve().moves)

refused(lambda: lost.remove(a, (1, 1)))
refused(lambda: lost.remove(a, (0, 1)))
refused(lambda: lost.remove_tiles([a, a]))
refused(lost.undo)
refused(lambda: llk.deal(3, 3))
refused(lambda: llk.Board([[1, 1], [1]]))
refused(lambda: llk.Board([[-1]]))
refused(lambda: llk.Board(np.ones((2, 2))))
refused(lambda: llk.Board([[2**40]]))
refused(lambda: lost[-1, 0])

if sys.argv[1:] == ["save"]:
    odd = llk.Board([[0, 0, 5, 5, 7], [3, -1, 3, 0, 0]], llk.ANY_TURNS, False, "inward-x", -1, 7)
    odd.remove(a, (0, 1))
    with open("boards.pickle", "wb") as file:
        pickle.dump(([llk.deal(4, 6, 7, True, shift=down), llk.Board(CELLS), odd],
                     lost.hint(safe=True), llk.Board([[1, 1]]).solve(),
                     llk.Error("cannot: no path", "no path")), file)
with open("boards.pickle", "rb") as saved:
    boards, old_hint, old_solution, old_error = pickle.load(saved)
for old in boards:
    show(old)
    old.remove(*old.hint())
    show(old)
print(old_hint, old_solution, old_error, old_error.reason)
