// Arrays of every form, and errors that name the cause.
import assert from "node:assert/strict";
import test from "node:test";
import { Board, LlkError, deal, fromJSON } from "llk";

const TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float64Array, BigInt64Array, BigUint64Array];
const typed = (type, numbers) => type.from([0, ...numbers], type.name.startsWith("Big") ? BigInt : Number).subarray(1);

test("rows, positions and batches may be typed arrays", () => {
    const board = deal(6, 8), cells = board.cells();
    const places = Array.from({ length: 63 }, (_, i) => [Math.floor(i / 9), i % 9]);
    const pairs = places.flatMap((a) => places.map((b) => [a, b])), expected = pairs.map(([a, b]) => board.linked(a, b));
    assert.equal(expected.filter(Boolean).length, 2 * board.moves().length);
    assert.deepEqual(board.linkedMany(pairs), expected);
    assert.deepEqual(board.linkedMany([]), []);
    for (const type of TYPES) {
        assert.deepEqual(new Board(cells.map((line) => typed(type, line))).cells(), cells);
        assert.deepEqual(board.linkedMany(typed(type, pairs.flat(2))), Uint8Array.from(expected));
        assert.equal(board.linked(...board.hint().map((at) => typed(type, at))), true);
    }
});

test("a position off the board does not link", () => {
    const board = new Board([[1, 1]]);
    for (const b of [[0, -1], [0, 2], [-(2 ** 31), 2 ** 31 - 1], [0, 0]])
        assert.deepEqual([board.linked([0, 0], b), board.path([0, 0], b)], [false, null]);
});

test("errors name the cause and change nothing", () => {
    const board = new Board([[1, 2, 1]], { ring: false });
    for (const [call, type, words] of [
        [() => new Board([[1, 1], [1]]), RangeError, "row 1 has 1 cells, but row 0 has 2"],
        [() => new Board([]), RangeError, "not 0x0"],
        [() => new Board([1, 1]), TypeError, "row 0 must be an array"],
        [() => new Board(["AA"]), TypeError, 'not "AA"'],
        [() => new Board(), TypeError, "an array of rows"],
        [() => new Board([[1, "1"]]), TypeError, 'cell [0, 1] is "1", not an integer'],
        [() => new Board([[1], [null]]), TypeError, "cell [1, 0] is null"],
        [() => new Board([[1.5]]), TypeError, "is 1.5"],
        [() => new Board([[1, -1]]), RangeError, "{ empty: -1 }"],
        [() => new Board([[2 ** 32 + 1]]), RangeError, "the largest kind is 2147483647"],
        [() => new Board([[1]], { turns: -1 }), RangeError, "turns must be from 0"],
        [() => new Board([[1]], { ring: "no" }), TypeError, "ring must be true or false"],
        [() => new Board([[1]], { shift: "fall" }), RangeError, "none, down"],
        [() => new Board([[1]], { gravity: true }), TypeError, 'no option "gravity"'],
        [() => new Board([[1]], { wall: 0 }), RangeError, "both 0"],
        [() => board.linked(0, 0, 0, 2), TypeError, "a position is [row, col], not 0"],
        [() => board.linked({ row: 0, col: 0 }, [0, 2]), TypeError, "not an object"],
        [() => board.linked([0, 0]), TypeError, "not undefined"],
        [() => board.linked([0, 0, 0], [0, 2]), TypeError, "not [0, 0, 0]"],
        [() => board.linked(["0", 0], [0, 2]), TypeError, "a row must be an integer"],
        [() => board.linked([0, NaN], [0, 2]), TypeError, "a column must be an integer"],
        [() => board.linked([0, 0], [2 ** 32, 2]), RangeError, "a row must be from"],
        [() => board.linkedMany([0, 0, 0, 2]), TypeError, "a pair is"],
        [() => board.linkedMany(new Int32Array(6)), RangeError, "its length is 6"],
        [() => board.linkedMany(Uint32Array.of(0, 0, 0, 2 ** 31)), RangeError, "not 2147483648"],
        [() => board.remove([0, 0], [0, 2]), LlkError, "[0, 0] and [0, 2]: no path"],
        [() => board.removeTiles([[0, 0], [0, 0]]), LlkError, "same cell"],
        [() => board.removeTiles([0, 0]), TypeError, "a position is"],
        [() => board.undo(), LlkError, "nothing to undo"],
        [() => board.shuffle({ solvable: true }), LlkError, "odd"],
        [() => board.shuffle({ seed: Math.PI }), TypeError, "must be an integer"],
        [() => board.solve({ seconds: NaN }), RangeError, "seconds must be"],
        [() => board.solve(10), TypeError, "options must be an object"],
        [() => board.hint({ safe: true, steps: 0 }), RangeError, "steps must be from 1"],
        [() => board.get([0, 3]), RangeError, "off the 1x3 board"],
        [() => board.set([0, 0], -5), RangeError, "cannot be negative"],
        [() => board.reload([[1], [1], [1]]), RangeError, "is 1x3, but the new cells are 3x1"],
        [() => fromJSON(String(board)), TypeError, "not one board as JSON.stringify"],
        [() => fromJSON(null), TypeError, "not one board"],
        [() => fromJSON({ ...board.toJSON(), ring: undefined }), TypeError, "not one board"],
        [() => fromJSON({ ...board.toJSON(), cells: [["B"]] }), TypeError, 'not "B"'],
        [() => fromJSON({ ...board.toJSON(), cells: [["1", "01"]] }), TypeError, 'not "01"'],
        [() => fromJSON({ ...board.toJSON(), cells: [["0"]] }), RangeError, "another number as empty"],
        [() => deal(3, 3), LlkError, "odd number"],
        [() => deal(0, 4), RangeError, "rows must be from 1"],
        [() => deal(4, 4, { copies: 3 }), RangeError, "copies must be even"],
        [() => deal(4, 4, { seed: 2 ** 60 }), RangeError, "BigInt"],
        [() => deal(4, 4, { seed: -1n }), RangeError, "seed must be from 0"],
    ]) {
        assert.throws(call, (error) => error instanceof type && error.message.includes(words), String(call));
        assert.deepEqual([board.cells(), board.historyDepth], [[[1, 2, 1]], 0]);
    }
});
