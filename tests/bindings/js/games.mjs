// Against the C library and `llk deal`, and the calls for games.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { format } from "node:util";
import { Board, LlkError, WALL, deal, dealOnto, fromJSON } from "llk";

const lines = (name) => readFileSync(name, "utf8").trim().split("\n").map((line) => JSON.parse(line));

function orReason(call) {
    try {
        return call() ?? null;
    } catch (error) {
        if (error instanceof LlkError) return error.reason;
        throw error;
    }
}

const SPECIAL = {
    counts: (board) => [board.tilesLeft, board.historyDepth],
    solution: (board) => board.solution,
    remove_tiles: (board, tiles) => board.removeTiles(tiles),
    shuffle: (board, seed, solvable) => board.shuffle({ seed, solvable }),
    solve: (board, steps) => Object.values(board.solve({ seconds: Infinity, steps })),
    safe_hint(board, steps) {
        const hint = board.hint({ safe: true, seconds: Infinity, steps });
        return hint && [[...hint], hint.verdict];
    },
};

function replayGames() {
    const names = new Set();
    for (const [number, game] of lines("games.jsonl").entries()) {
        const board = orReason(() => dealOnto(game.layout, { seed: BigInt(game.seed), ...game.options }));
        assert.equal(board instanceof Board ? "ok" : board, game.dealt);
        for (const [name, values, expected] of game.dealt === "ok" ? game.calls : []) {
            const got = orReason(() => (SPECIAL[name] ? SPECIAL[name](board, ...values) : board[name](...values)));
            assert.deepEqual([number, name, got], [number, name, expected]);
            names.add(name);
        }
    }
    assert.equal(names.size, 15);
}

test("seeded games match the C library", replayGames);

test("they also match once the first memory is full", () => {
    const { Instance } = WebAssembly, ballast = [];
    let full = false;
    WebAssembly.Instance = new Proxy(Instance, { construct: (target, values) => ((full = true), new target(...values)) });
    while (!full) {
        ballast.push(deal(8, 18));
        ballast.at(-1).prepare();
    }
    WebAssembly.Instance = Instance;
    replayGames();
    for (const board of ballast) board.free();
});

test("deals match the program", () => {
    for (const [size, options, printed] of lines("deals.jsonl")) {
        assert.deepEqual(deal(...size, options).cells(), printed.cells.map((line) => line.map(Number)));
        assert.equal(String(fromJSON(printed)), String(deal(...size, options)));
    }
});

test("text and JSON are those of the program", () => {
    const saved = readFileSync("saved.json", "utf8");
    for (const form of [saved, `\ufeff${saved}\r\n`, JSON.parse(saved)]) {
        const board = fromJSON(form, { empty: -1, wall: 9 });
        assert.deepEqual([board.cells(), board.turns, board.ring, board.shift], [[[10, 9, 0], [-1, 0, 10]], Infinity, false, "left"]);
        assert.equal(`${JSON.stringify(board)}\n`, saved);
        assert.equal(`${format(board)}\n`, readFileSync("saved.llk", "utf8"));
        board.free();
        assert.equal(format(board), "a freed board");
    }
});

test("a solution lasts until the cells are replaced", () => {
    const board = deal(40, 60, { solvable: true, shift: "left" });
    for (const move of board.solution) board.remove(...move);
    const twin = board.copy();
    assert.deepEqual([board.tilesLeft, board.solution.length], [0, 1200]);
    board.set([0, 0], 1);
    assert.deepEqual([board.solution, twin.solution.length], [null, 1200]);
    twin.reload(board.cells());
    assert.equal(twin.solution, null);
});

test("a layout may hold booleans", () => assert.deepEqual(dealOnto([[true, false, true]]).cells(), [[1, 0, 1]]));

test("a safe hint says when it is unsure or the game is lost", () => {
    assert.equal(deal(8, 18).hint({ safe: true, steps: 1 }).verdict, "unknown");
    const lost = new Board([[1, 2, 3], [2, 1, 3]], { ring: false });
    assert.equal(lost.hint({ safe: true }).verdict, "unsolvable");
    lost.shuffle({ solvable: true });
    assert.equal(lost.hint({ safe: true }).verdict, "solvable");
});

test("the time limit ends the search", () => {
    const hard = deal(30, 30, { solvable: true, shift: "down" });
    assert.equal(hard.solve({ seconds: 0.05 }).verdict, "unknown");
    assert.equal(hard.hint({ safe: true, seconds: 0.05 }).verdict, "unknown");
});

test("long lists", () => {
    const line = Array.from({ length: 80 }, (_, col) => col % 2);
    assert.equal(new Set(new Board([line, line], { turns: Infinity }).moves().map(String)).size, (80 * 79) / 2);
    const stairs = Array.from({ length: 600 }, (_, row) => new Int32Array(600).fill(WALL).fill(0, row, row + 2));
    stairs[0][0] = stairs[599][599] = 1;
    const path = new Board(stairs, { turns: Infinity, ring: false }).path([0, 0], [599, 599]);
    assert.deepEqual([path.length, path.at(-2)], [1199, [598, 599]]);
});

test("cells can be set, reloaded and copied", () => {
    const board = new Board([[0, -1, 0]], { empty: -1, wall: 9, ring: false, turns: 1, shift: "left" });
    assert.equal(board.linked([0, 0], [0, 2]), true);
    board.set([0, 1], 9);
    assert.deepEqual([board.get([0, 1]), board.moves()], [9, []]);
    const twin = board.copy();
    board.reload([[4, 4, 0]]);
    board.remove([0, 0], [0, 1]);
    board.forgetHistory();
    assert.deepEqual([board.cells(), board.historyDepth], [[[0, -1, -1]], 0]);
    assert.deepEqual([twin.cells(), twin.rows, twin.cols, twin.turns, twin.ring, twin.shift], [[[0, 9, 0]], 1, 3, 1, false, "left"]);
});
