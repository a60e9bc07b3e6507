"""Against the C library and `llk deal`, and the calls for games."""
import copy
import json
import pickle
import unittest
from pathlib import Path

import llk


def lines(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def answer(board, name, arguments):
    if name == "counts":
        return board.tiles_left, board.history_depth
    if name == "solution":
        return board.solution
    if name == "safe_hint":
        hint = board.hint(safe=True, seconds=None, steps=arguments[0])
        return hint and (hint, hint.verdict)
    if name == "solve":
        solution = board.solve(seconds=None, steps=arguments[0])
        return solution.verdict, solution.moves, solution.reason, solution.steps
    try:
        return getattr(board, name)(*arguments)
    except llk.Error as error:
        return error.reason


class Games(unittest.TestCase):
    def test_seeded_games_match_the_c_library(self):
        names = set()
        for number, game in enumerate(lines("games.jsonl")):
            try:
                board = llk.deal_onto(game["layout"], int(game["seed"]), **game["options"])
            except llk.Error as error:
                self.assertEqual(error.reason, game["dealt"])
                continue
            self.assertEqual(game["dealt"], "ok")
            for name, arguments, expected in game["calls"]:
                got = json.loads(json.dumps(answer(board, name, arguments)))
                self.assertEqual(got, expected, (number, name, arguments))
                names.add(name)
        self.assertEqual(len(names), 15)

    def test_deals_match_the_program(self):
        deals = lines("deals.jsonl")
        self.assertTrue(deals)
        for size, options, printed in deals:
            board = llk.deal(*size, **options)
            cells = [list(map(int, row)) for row in printed["cells"]]
            self.assertEqual(board.cells(), cells, options)
            self.assertEqual(str(llk.from_json(printed)), str(board))

    def test_text_and_json_are_those_of_the_program(self):
        saved = Path("saved.json").read_text()
        for form in (saved, f"\ufeff{saved}\r\n", saved.encode("utf-16"), json.loads(saved)):
            board = llk.from_json(form, empty=-1, wall=9)
            self.assertEqual(board.cells(), [[10, 9, 0], [-1, 0, 10]])
            self.assertEqual((board.turns, board.ring, board.shift), (llk.ANY_TURNS, False, "left"))
            self.assertEqual(f"{board.to_json()}\n", saved)
            self.assertEqual(f"{board}\n", Path("saved.llk").read_text())

    def test_a_solution_lasts_until_the_cells_are_replaced(self):
        board = llk.deal(4, 6, solvable=True, shift="left")
        for move in board.solution:
            board.remove(*move)
        twin = board.copy()
        self.assertEqual((board.tiles_left, len(board.solution)), (0, 12))
        board[0, 0] = 1
        self.assertEqual((board.solution, len(twin.solution)), (None, 12))
        twin.reload(board.cells())
        self.assertIsNone(twin.solution)

    def test_answers_are_tuples(self):
        board = llk.Board([[1, 2, 2, 1]])
        self.assertEqual(board.moves(), [((0, 0), (0, 3)), ((0, 1), (0, 2))])
        self.assertEqual(board.path([0, 0], [0, 3]), [(0, 0), (-1, 0), (-1, 3), (0, 3)])

    def test_safe_hints_win_on_a_tiny_budget_after_the_first(self):
        board = llk.deal(8, 18, seed=3, solvable=True, shift="down")
        board.remove(*board.hint(safe=True, seconds=None))
        while hint := board.hint(safe=True, steps=1):
            self.assertEqual(hint.verdict, "solvable")
            board.remove(*hint)
        self.assertEqual(board.tiles_left, 0)

    def test_a_safe_hint_searches_again_once_the_player_strays(self):
        board = llk.deal(8, 18, seed=3, solvable=True)
        board.hint(safe=True, seconds=None)
        board.shuffle(solvable=True)
        self.assertEqual(board.hint(safe=True, seconds=None).verdict, "solvable")

    def test_a_safe_hint_says_when_it_is_unsure_or_the_game_is_lost(self):
        self.assertEqual(llk.deal(8, 18).hint(safe=True, steps=1).verdict, "unknown")
        lost = llk.Board([[1, 2, 3], [2, 1, 3]], ring=False)
        self.assertEqual(lost.hint(safe=True).verdict, "unsolvable")
        self.assertFalse(lost.solve())
        lost.shuffle(seed=5, solvable=True)
        self.assertTrue(lost.solve())

    def test_long_lists(self):
        board = llk.Board([[1, 0] * 40] * 2, turns=llk.ANY_TURNS)
        self.assertEqual(len(set(board.moves())), 80 * 79 // 2)
        stairs = [[0 if 0 <= col - row <= 1 else llk.WALL for col in range(200)]
                  for row in range(200)]
        stairs[0][0] = stairs[199][199] = 1
        path = llk.Board(stairs, turns=llk.ANY_TURNS, ring=False).path((0, 0), (199, 199))
        self.assertEqual((len(path), path[-2]), (399, (198, 199)))

    def test_cells_can_be_set_and_reloaded(self):
        board = llk.Board([[0, -1, 0]], empty=-1, wall=9, ring=False)
        board[0, 1] = 9
        self.assertEqual((board[0, 1], board.moves()), (9, []))
        board.reload([[4, 4, -1]])
        board.remove((0, 0), (0, 1))
        board.forget_history()
        self.assertEqual((board.cells(), board.history_depth), ([[-1, -1, -1]], 0))

    def test_copies_and_pickles_are_independent(self):
        board = llk.Board([[0, 0, 5, 5, 7]], 1, False, "left", empty=-1, wall=7)
        board.remove((0, 0), (0, 1))
        for twin, depth in ((board.copy(), 1), (copy.copy(board), 1), (copy.deepcopy(board), 1),
                            (pickle.loads(pickle.dumps(board)), 0)):
            self.assertEqual((twin.cells(), twin.history_depth), ([[5, 5, -1, -1, 7]], depth))
            self.assertEqual((twin.rows, twin.cols, twin.turns, twin.ring, twin.shift),
                             (1, 5, 1, False, "left"))
            twin.remove((0, 0), (0, 1))
            self.assertEqual((twin.tiles_left, board.tiles_left), (0, 2))
        hint, solution, error = pickle.loads(pickle.dumps(
            (board.hint(safe=True), board.solve(), llk.Error("cannot: no path", "no path"))))
        self.assertEqual((hint.verdict, solution.moves, error.reason),
                         ("solvable", [hint], "no path"))
