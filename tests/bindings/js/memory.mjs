// Dropped boards, and memory that grows.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

// Keeps the first instance, to see how much of its memory is in use.
let first;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(target, values) {
        const instance = new target(...values);
        first ??= instance.exports;
        return instance;
    },
});
const { Board, deal } = await import("llk");

async function collect(done) {
    for (let tries = 0; tries < 1000 && !done(); tries++) {
        globalThis.gc();
        await sleep(5);
    }
    assert.ok(done());
}

test("a dropped board is freed, and a kept one is not", async () => {
    const kept = deal(8, 18), cells = kept.cells(), forOne = first.used();
    (() => {
        for (let i = 0; i < 100; i++) deal(8, 18, { seed: i });
    })();
    assert.ok(first.used() > 50 * forOne);
    await collect(() => first.used() <= forOne);
    assert.deepEqual([first.used(), kept.cells()], [forOne, cells]);
    kept.free();
    assert.equal(first.used(), 0);
});

test("a freed board refuses calls, and is not freed twice", async () => {
    let gone = false;
    const watch = new FinalizationRegistry(() => (gone = true));
    (() => {
        const board = deal(4, 4);
        watch.register(board, 0);
        board.free();
        board.free();
        for (const call of [() => board.linked([0, 0], [0, 1]), () => board.moves(), () => board.tilesLeft])
            assert.throws(call, /the board was freed/);
    })();
    const next = deal(4, 4), used = first.used();
    await collect(() => gone);
    await sleep(20);
    assert.deepEqual([first.used(), next.tilesLeft], [used, 16]);
    next.free();
});

test("memory growth breaks no board and no earlier answer", () => {
    const board = deal(8, 18, { solvable: true }), moves = board.moves(), cells = board.cells();
    const flat = Int32Array.from(moves.flat(2)), answers = board.linkedMany(flat);
    const grows = (call) => {
        const before = first.memory.buffer.byteLength, result = call();
        assert.ok(first.memory.buffer.byteLength > before, String(call));
        return result;
    };
    const large = grows(() => new Board(new Array(500).fill(new Uint8Array(500).fill(1)), { ring: false }));
    assert.equal(grows(() => large.moves()).length, 2 * 499 * 500);
    const many = new Int32Array(first.memory.buffer.byteLength / 4);
    many.set(flat, many.length - flat.length);
    assert.deepEqual(grows(() => board.linkedMany(many)).slice(-moves.length), answers);
    assert.deepEqual([board.moves(), board.cells(), [...answers]], [moves, cells, moves.map(() => 1)]);
    assert.equal(board.solve({ seconds: Infinity }).moves.length, 72);
    large.free();
});

test("one loop that drops boards needs far less memory than they hold", () => {
    const board = new Board([[1, 1], ...new Array(40).fill([0, 0])]);
    board.prepare();
    const before = first.used();
    board.copy();
    const bytes = first.used() - before;
    assert.ok(bytes > 1e5, `a prepared copy has only ${bytes} bytes`);
    let most = 0;
    for (let i = 0; i < 0.9e9 / bytes; i++) {
        assert.equal(board.copy().linked([0, 0], [0, 1]), true);
        if (i % 100 === 0) most = Math.max(most, process.memoryUsage.rss());
    }
    assert.ok(most < 0.45e9, `${most} bytes`);
});

test("a huge board works", () => {
    const board = deal(1100, 1000, { kinds: 1000 }), move = board.hint();
    assert.equal(board.linked(...move), true);
    board.remove(...move);
    assert.deepEqual([board.tilesLeft, board.get(move[0])], [1100 * 1000 - 2, 0]);
});
