// node bench.js LLK_JS: times the package against span.js. docs/bindings.md has the method.
import assert from "node:assert/strict";
import { performance } from "node:perf_hooks";
import { pathToFileURL } from "node:url";
import { SpanBoard } from "./span.js";

/** @type {typeof import("../llk.js")} */
const { Board, deal } = await import(pathToFileURL(process.argv[2]).href);
const GAMES = 40, ROUNDS = 41, WARM_ROUNDS = 10;

/** @param {number[][]} cells */
function pairsOfOneKind(cells) {
    const tiles = cells.flatMap((line, row) => line.flatMap((kind, col) => (kind ? [[row, col]] : [])));
    return tiles.flatMap((a, i) => tiles.slice(i + 1).filter((b) => cells[a[0]][a[1]] === cells[b[0]][b[1]]).map((b) => [a, b]));
}

/** A game of seeded random moves, to its end. Both boards must agree at every position.
 * @param {number} seed */
function record(seed) {
    const board = deal(8, 18, { seed }), cells = board.cells(), span = new SpanBoard(cells), turns = [];
    for (let moves, random = seed; (moves = board.moves()).length; ) {
        const pairs = pairsOfOneKind(board.cells());
        assert.deepEqual(pairs.filter(([a, b]) => span.linked(a, b)), moves);
        assert.deepEqual(pairs.filter(([a, b]) => board.linked(a, b)), moves);
        assert.deepEqual(span.moves().map(String).sort(), moves.map(String).sort());
        random = (random * 48271) % 2147483647;
        const move = moves[random % moves.length];
        turns.push({ flat: Int32Array.from(pairs.flat(2)), move, links: moves.length });
        board.remove(...move);
        span.remove(...move);
    }
    board.free();
    return { cells, turns };
}
const games = Array.from({ length: GAMES }, (_, i) => record(i + 1));
const allTurns = games.flatMap((game) => game.turns);
const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number);
const median = (/** @type {number[]} */ numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

// Each contender has loops of its own, as in a program that uses only one of them.
/** @typedef {(board: any, pairs: number[][][], flat: Int32Array) => number} Loop */
/** @type {Record<string, Loop>} */
const loops = {
    spanCall(board, pairs) {
        let links = 0;
        for (let i = 0; i < pairs.length; i++) links += +board.linked(pairs[i][0], pairs[i][1]);
        return links;
    },
    llkCall(board, pairs) {
        let links = 0;
        for (let i = 0; i < pairs.length; i++) links += +board.linked(pairs[i][0], pairs[i][1]);
        return links;
    },
    llkBatch(board, pairs, flat) {
        const answers = board.linkedMany(flat);
        let links = 0;
        for (let i = 0; i < pairs.length; i++) links += answers[i];
        return links;
    },
    spanListing: (board) => board.moves().length,
    llkListing: (board) => board.moves().length,
};

/** For each game, the time that the loop takes, run once in each position. Moves are off the clock.
 * @param {Loop} loop @param {(cells: number[][]) => any} make */
function nanoseconds(loop, make) {
    return games.map(({ cells, turns }) => {
        const board = make(cells);
        board.prepare?.();
        let time = 0;
        for (const { flat, move, links } of turns) {
            const pairs = [];
            for (let i = 0; i < flat.length; i += 4) pairs.push([[flat[i], flat[i + 1]], [flat[i + 2], flat[i + 3]]]);
            const start = performance.now(), found = loop(board, pairs, flat);
            time += performance.now() - start;
            assert.equal(found, links);
            board.remove(...move);
        }
        board.free?.();
        return time * 1e6;
    });
}

const pairCount = sum(allTurns.map((turn) => turn.flat.length / 4));
console.log(`8x18, ${GAMES} games, ${allTurns.length} positions, ${pairCount} pairs, node ${process.versions.node}`);
console.log("The boards are prepared. That, and making the moves, is off the clock.");
for (const [name, theirs, ours, count] of /** @type {const} */ ([
    ["linked, a call", loops.spanCall, loops.llkCall, pairCount],
    ["linkedMany, a pair", loops.spanCall, loops.llkBatch, pairCount],
    ["moves, a listing", loops.spanListing, loops.llkListing, allTurns.length],
])) {
    const rounds = Array.from({ length: WARM_ROUNDS + ROUNDS }, () => [
        nanoseconds(theirs, (cells) => new SpanBoard(cells)),
        nanoseconds(ours, (cells) => new Board(cells)),
    ]).slice(WARM_ROUNDS);
    const [span, llk] = [0, 1].map((side) => sum(games.map((_, game) => median(rounds.map((round) => round[side][game])))) / count);
    console.log(`${name.padEnd(20)} span ${span.toFixed(1).padStart(8)} ns   llk ${llk.toFixed(1).padStart(7)} ns   ${(span / llk).toFixed(1)}x`);
}
