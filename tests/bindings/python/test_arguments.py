"""Arrays of every form, and errors that name the cause."""
import array
import ctypes
import itertools
import tracemalloc
import unittest

import llk
import numpy as np

TYPES = [order + sign + size for order in "<>" for sign in "iu" for size in "1248"] + ["q", "O"]
CELLS = llk.deal(6, 8, seed=2).cells()


def forms(values):
    """The same numbers, laid out in memory in every way."""
    yield values
    yield np.asfortranarray(values)
    yield np.flip(np.flip(values).copy())
    yield np.repeat(values, 3, axis=-1)[..., ::3]
    if values.dtype != object:
        unaligned = b"x" + values.tobytes()
        yield np.frombuffer(unaligned, values.dtype, offset=1).reshape(values.shape)
        records = np.zeros(values.shape, [("flag", "i1"), ("value", values.dtype)])
        records["value"] = values
        yield records["value"]


class Table:
    """Like a pandas DataFrame: it iterates over something other than its rows."""

    def __array__(self):
        return np.array(CELLS)

    def __iter__(self):
        return iter("ab")


class Arguments(unittest.TestCase):
    def test_arrays_of_any_type_order_and_stride(self):
        moves = llk.Board(CELLS).moves()
        for dtype in TYPES:
            for form in forms(np.array(CELLS, dtype)):
                board = llk.Board(form)
                self.assertEqual((board.cells(), board.moves()), (CELLS, moves), dtype)
        self.assertEqual(llk.Board(np.broadcast_to([1, 2], (2, 2))).cells(), [[1, 2], [1, 2]])

    def test_the_extremes_of_each_type(self):
        for dtype in TYPES[:-1]:
            least, most = np.iinfo(dtype).min, min(np.iinfo(dtype).max, 2**31 - 2)
            values = [[least, most, 1]]
            board = llk.Board(np.array(values, dtype), empty=least, wall=2)
            self.assertEqual((board.cells(), board.tiles_left), (values, 2), dtype)

    def test_other_containers(self):
        c_array = (ctypes.c_short * 8 * 6)(*map(tuple, CELLS))
        for rows in (tuple(map(tuple, CELLS)), list(np.array(CELLS)), map(iter, CELLS), c_array,
                     list(map(bytes, CELLS)), [array.array("H", row) for row in CELLS], Table()):
            self.assertEqual(llk.Board(rows).cells(), CELLS)

    def test_booleans_read_alike_in_lists_and_arrays(self):
        shape = [[True, False, True], [True, True, False]]
        for layout in (*forms(np.array(shape)), list(np.array(shape)),
                       list(map(list, np.array(shape)))):
            self.assertEqual(llk.Board(layout).cells(), [[1, 0, 1], [1, 1, 0]])
            self.assertEqual(llk.deal_onto(layout).cells(), llk.deal_onto(shape).cells())

    def test_a_mask_is_refused_unless_it_hides_nothing(self):
        board = llk.Board([[1, 2, 1]])
        for dtype in (int, object, bool):
            cells = np.ma.array([[1, 1, 1]], dtype, mask=[[0, 1, 0]])
            pairs = np.ma.array([[[0, 0], [0, 2]]], dtype, mask=[[[0, 0], [1, 0]]])
            for call, given in ((llk.Board, cells), (llk.Board, list(cells)),
                                (llk.Board, [list(cells[0])]), (llk.deal_onto, cells),
                                (board.reload, cells), (board.linked_many, pairs),
                                (board.remove_tiles, pairs[0][1:]),
                                (lambda at: board.linked(at, (0, 0)), pairs[0][1])):
                self.assertRaisesRegex(TypeError, r"\.filled\(\)", call, given)
            self.assertEqual(llk.Board(cells.filled(0)).cells(), [[1, 0, 1]])
        self.assertEqual(llk.Board(np.ma.masked_equal(CELLS, -1)).cells(), CELLS)

    def test_zero_is_a_kind_where_something_else_is_empty(self):
        board = llk.Board([[0, -1, 0], [255, 1, 1]], ring=False, empty=-1, wall=255)
        self.assertEqual((board.tiles_left, len(board.moves())), (4, 2))
        board.remove((0, 0), (0, 2))
        self.assertEqual(board.cells(), [[-1, -1, -1], [255, 1, 1]])

    def test_positions_of_any_form(self):
        board = llk.Board([[1, 1]])
        for b in ([0, 1], np.array([0, 1], ">u2"), (np.int8(0), np.uint64(1))):
            self.assertIs(board.linked((0, 0), b), True)
        for b in ((0, -1), (0, 2), (-2**31, 2**31 - 1), (0, 0)):
            self.assertIs(board.linked((0, 0), b), False)
            self.assertIsNone(board.path((0, 0), b))

    def test_batches_take_and_give_arrays(self):
        board = llk.Board(CELLS)
        pairs = list(itertools.product(itertools.product(range(7), range(9)), repeat=2))
        expected = [board.linked(a, b) for a, b in pairs]
        self.assertEqual(sum(expected), 2 * len(board.moves()))
        self.assertEqual(board.linked_many(iter(pairs)), expected)
        for dtype in TYPES:
            for shape in [(-1, 2, 2)] + ([(-1, 4), -1] if dtype != "O" else []):
                for form in forms(np.array(pairs, dtype).reshape(shape)):
                    answers = board.linked_many(form)
                    self.assertEqual((answers.dtype, answers.tolist()), (bool, expected))
        answers = board.linked_many(array.array("l", np.ravel(pairs)))
        self.assertEqual((type(answers), answers.tolist()), (memoryview, expected))
        self.assertEqual(board.linked_many([]), [])
        for none in (np.zeros((0, 4), int), np.array([])):
            self.assertEqual(board.linked_many(none).shape, (0,))

    def test_errors_name_the_cause_and_change_nothing(self):
        board = llk.Board([[1, 2, 1]], ring=False)
        scope = {"llk": llk, "Board": llk.Board, "np": np, "board": board}
        for code, error, words in [
            ("Board([[1, 1], [1]])", ValueError, "row 1 has 1 cells, but row 0 has 2"),
            ("Board([])", ValueError, "not 0x0"),
            ("Board([[]])", ValueError, "not 1x0"),
            ("Board([1, 1])", TypeError, "row 0 must be a list of integers, not int"),
            ("Board(['AA'])", TypeError, "row 0 must be a list of integers, not str"),
            ("Board([{1, 2}])", TypeError, "not set"),
            ("Board(None)", TypeError, "a board must be a list of rows"),
            ("Board([[1, 1.0]])", TypeError, "cell (0, 1) is 1.0, not an integer"),
            ("Board([[1], [None]])", TypeError, "cell (1, 0) is None"),
            ("Board([[1, -1]])", ValueError, "empty=-1"),
            ("Board([[1, 2**31]])", OverflowError, "cell (0, 1) does not fit"),
            ("Board([[2**31 - 1]], empty=-1)", OverflowError, "largest kind is 2147483646"),
            ("Board([[1, 2**70]])", OverflowError, "cell (0, 1) does not fit"),
            ("Board(np.array([[1, 2**32 + 1]]))", OverflowError, "cell (0, 1)"),
            ("Board(np.array([[2**31]], 'u4'))", OverflowError, "cell (0, 0)"),
            ("Board(np.array([[2**64 - 1]], 'u8'), empty=-1)", OverflowError, "cell (0, 0)"),
            ("Board(np.ones((2, 2)))", TypeError, "holds float64"),
            ("board.linked_many(np.ones((2, 4), bool))", TypeError, "holds bool"),
            ("Board(np.ones((2, 2, 3), int))", ValueError, "shape (2, 2, 3)"),
            ("Board(np.broadcast_to(1, (10**6, 10**6)))", ValueError, "1 to 16384"),
            ("Board([[1]], turns=-1)", ValueError, "turns must be from 0"),
            ("Board([[1]], turns=2**32)", OverflowError, "turns must be from 0"),
            ("Board([[1]], turns='2')", TypeError, "turns must be an integer"),
            ("Board([[1]], ring='no')", TypeError, "True or False, not 'no'"),
            ("Board([[1]], ring=None)", TypeError, "True or False, not None"),
            ("board.hint(safe='no')", TypeError, "True or False"),
            ("board.shuffle(solvable='no')", TypeError, "True or False"),
            ("llk.deal(2, 2, solvable='no')", TypeError, "True or False"),
            ("Board([[1]], shift='fall')", ValueError, "'down'"),
            ("Board([[1]], wall=0)", ValueError, "both 0"),
            ("board.linked(0, 0, 0, 2)", TypeError, "takes 2 positions"),
            ("board.linked(0, 2)", TypeError, "a position is (row, col), not 0"),
            ("board.linked((0, 0, 0), (0, 2))", ValueError, "not (0, 0, 0)"),
            ("board.linked((0, 0.0), (0, 2))", TypeError, "a column must be an integer"),
            ("board.linked((2**32, 0), (0, 2))", OverflowError, "a row must be from"),
            ("board.linked((2**80, 2**80), (0, 2))", OverflowError, "a row must be from"),
            ("board.linked_many([(0, 0, 0, 2)])", ValueError, "a pair is"),
            ("board.linked_many(np.ones((4, 2), int))", ValueError, "not (4, 2)"),
            ("board.linked_many(np.array([0, 0, 0, 2**32]))", OverflowError, "pair 0"),
            ("board.remove((0, 0), (0, 2))", llk.Error, "(0, 0) and (0, 2): no path"),
            ("board.remove_tiles([(0, 0), (0, 0)])", llk.Error, "same cell"),
            ("board.remove_tiles([(0, 0), 1])", TypeError, "a position is"),
            ("board.undo()", llk.Error, "nothing to undo"),
            ("board.shuffle(solvable=True)", llk.Error, "odd"),
            ("board.shuffle(seed=-1)", OverflowError, "seed must be from 0"),
            ("board.solve(seconds=float('nan'))", ValueError, "seconds must be"),
            ("board.solve(seconds='1')", TypeError, "seconds must be"),
            ("board.hint(safe=True, steps=0)", ValueError, "steps must be from 1"),
            ("board[0, -1]", IndexError, "off the 1x3 board"),
            ("board[0, 0] = -5", ValueError, "cannot be negative"),
            ("del board[0, 0]", TypeError, "remove_tiles"),
            ("board.reload([[1], [1], [1]])", ValueError, "is 1x3, but the new cells are 3x1"),
            ("llk.from_json(str(board))", ValueError, "not one board as to_json()"),
            ("llk.from_json(board.to_json() * 2)", ValueError, "Extra data"),
            ("llk.from_json('[[1, 1]]')", ValueError, "not one board"),
            ("llk.from_json(board.to_json().replace('ring', 'rim'))", ValueError, "not one board"),
            ("llk.from_json(board.to_json().replace('\"2', '\"B'))", ValueError, "not 'B'"),
            ("llk.from_json(board.to_json().replace('\"2', '\"01'))", ValueError, "not '01'"),
            ("llk.from_json(Board([[0]], empty=-1).to_json())", ValueError, "number as empty="),
            ("llk.deal(3, 3)", llk.Error, "odd number"),
            ("llk.deal(0, 4)", ValueError, "not 0x4"),
            ("llk.deal(4, 4, copies=3)", ValueError, "copies must be an even"),
            ("llk.deal(4, 4, kinds=0)", ValueError, "kinds must be"),
            ("llk.deal(4, 4, seed=2**64)", OverflowError, "seed must be"),
        ]:
            with self.subTest(code), self.assertRaises(error) as caught:
                exec(code, scope)
            self.assertIn(words, str(caught.exception))
            self.assertEqual((board.cells(), board.history_depth), ([[1, 2, 1]], 0))

    def test_calls_leak_no_python_memory(self):
        def play():
            board = llk.deal(2, 70, solvable=True, copies=20, shift="left")
            a, b = board.hint(safe=True)
            board.solution, board.prepare(), llk.from_json(board.to_json()).copy()
            board.path(list(a), b), board.solve(), board.linked_many(board.moves())
            board.linked_many(np.array([[a, b]])), board.reload(board.copy().cells())
            board.remove_tiles([a, b]), board.moved()
            self.assertRaises(llk.Error, board.remove, a, a)
            self.assertRaises(TypeError, board.linked_many, [(a, [1000, 1.5])])

        def growth(job):
            before = tracemalloc.get_traced_memory()[0]
            for _ in range(300):
                job()
            return tracemalloc.get_traced_memory()[0] - before

        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        kept = []
        self.assertGreater(growth(lambda: kept.append(object())), 4000)
        self.assertLess(min(growth(play) for _ in range(3)), 4000)
