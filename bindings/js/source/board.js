// Board and deal. llk.d.ts says what each call does.
import { CellNames, INT_MAX, MAX_SIDE, WALL, packPairs, packPositions, readBoolean, readBudget, readInteger,
    readItems, readOptions, readPosition, readSeed, show } from "./arguments.js";
import { NO_MEMORY, NO_MOVE, OK, engineFor, firstEngine } from "./engine.js";

/** @import * as llk from "../llk.js" */
/** @import { Call, Engine } from "./engine.js" */

/** @type {llk.Verdict[]} */
const VERDICTS = ["solvable", "unsolvable", "unknown"];
/** @type {llk.Shift[]} */
const SHIFTS = [];
for (let name; (name = firstEngine.calls.llk_shift_name(SHIFTS.length)); )
    SHIFTS.push(/** @type {llk.Shift} */ (firstEngine.text(name)));

const RULES = { turns: 2, ring: true, shift: "none" };
const RANDOM_COPIES = -1;
const USUAL_ITEMS = 1000; // a list of up to this many fits in the scratch space that is always there

// A call to a function that never changes is several times cheaper, and most boards are here.
const linkedInFirst = firstEngine.calls.linked, movesInFirst = firstEngine.calls.llk_moves;
const usualScratch = firstEngine.scratch(0); // the same place in every engine

/** @param {Int32Array} words @param {number} at @param {number} count @returns {llk.Move[]} */
function pairsAt(words, at, count) {
    const pairs = new Array(count);
    for (let i = 0; i < count; i++, at += 4) {
        // Literals one inside another would be copied from a template, which is slower.
        const a = [words[at], words[at + 1]], b = [words[at + 2], words[at + 3]];
        pairs[i] = [a, b];
    }
    return pairs;
}

/** @type {(board: Board, seed: bigint, copies: number, kinds: number, solvable: boolean) => void} */
let dealInPlace;

/** @implements {llk.Board} */
export class Board {
    /** @type {Engine | null} */
    #engineOrFreed = null;
    #address = 0;
    #addressInFirst = 0; // 0 unless the board is in the first engine
    #rows;
    #cols;
    #rules;
    #names;
    #prepared = false;
    /** @type {Int32Array | null} */
    #solution = null;

    /** @param {llk.Rows} lines @param {llk.BoardOptions} [options] */
    constructor(lines, options) {
        const given = readOptions(options, { ...RULES, empty: 0, wall: WALL });
        const turns = given.turns === Infinity ? Infinity : readInteger(given.turns, "turns", 0, INT_MAX);
        const ring = readBoolean(given.ring, "ring"), shift = SHIFTS.findIndex((name) => name === given.shift);
        if (shift < 0) throw new RangeError(`shift must be one of ${SHIFTS.join(", ")}, not ${show(given.shift)}`);
        this.#rules = { turns, ring, shift: SHIFTS[shift] };
        this.#names = new CellNames(given.empty, given.wall);
        const { rows, cols, cells } = this.#names.pack(lines);
        this.#rows = rows;
        this.#cols = cols;

        const engine = engineFor(cells.length), at = engine.put(cells, 1), out = at + cells.length;
        engine.check(engine.calls.create(4 * out, rows, cols, 4 * at, Math.min(turns, INT_MAX), +ring, shift), "cannot make the board");
        this.#engineOrFreed = engine;
        this.#address = engine.words[out];
        if (engine === firstEngine) this.#addressInFirst = this.#address;
        engine.scratch(0); // frees the copy of a large board's cells
        engine.dropped.register(this, this.#address, this);
    }

    static {
        dealInPlace = (board, seed, copies, kinds, solvable) => {
            const engine = board.#engine, count = solvable ? board.tilesLeft >> 1 : 0, at = engine.scratch(4 * count);
            engine.check(engine.calls.deal(board.#address, seed, copies, kinds, +solvable, 4 * at, count), "cannot deal");
            if (solvable) board.#solution = engine.words.slice(at, at + 4 * count);
            engine.scratch(0);
        };
    }

    get #engine() {
        if (!this.#engineOrFreed) throw new TypeError("the board was freed");
        return this.#engineOrFreed;
    }

    free() {
        this.#engineOrFreed?.dropped.unregister(this);
        this.#engineOrFreed?.free(this.#address);
        this.#engineOrFreed = null;
        this.#addressInFirst = 0;
    }

    copy() {
        const twin = new Board(this.cells(), { ...this.#rules, empty: this.#names.empty, wall: this.#names.wall });
        twin.#solution = this.#solution;
        if (this.#prepared) twin.prepare();
        return twin;
    }

    prepare() {
        this.#engine.check(this.#engine.calls.llk_board_prepare(this.#address), "cannot prepare the board");
        this.#prepared = true;
    }

    /** @returns {llk.SavedBoard} */
    toJSON() {
        const { turns, ring, shift } = this.#rules, cells = this.cells().map((line) => line.map((cell) => this.#names.toWord(cell)));
        return { llk: 1, rows: this.#rows, cols: this.#cols, turns: turns >= INT_MAX ? "any" : turns, ring, shift, cells };
    }

    toString() {
        if (!this.#engineOrFreed) return "a freed board";
        const { rows, cols, turns, ring, shift, cells } = this.toJSON();
        const width = cells.flat().reduce((most, word) => Math.max(most, word.length), 0);
        return [`llk 1 rows=${rows} cols=${cols} turns=${turns} ring=${ring ? "yes" : "no"} shift=${shift}`,
            ...cells.map((line) => line.map((word) => word.padStart(width)).join(" "))].join("\n");
    }

    [Symbol.for("nodejs.util.inspect.custom")]() { return this.toString(); } // for node's console.log

    get rows() { return this.#rows; }
    get cols() { return this.#cols; }
    get turns() { return this.#rules.turns; }
    get ring() { return this.#rules.ring; }
    get shift() { return this.#rules.shift; }
    get tilesLeft() { return this.#engine.calls.llk_tiles_left(this.#address); }
    get historyDepth() { return this.#engine.calls.llk_history_depth(this.#address); }
    get solution() { return this.#solution && pairsAt(this.#solution, 0, this.#solution.length / 4); }
    get core() {
        const engine = this.#engine;
        return engine.text(engine.calls.llk_core_name(engine.calls.llk_board_core(this.#address)));
    }

    // ---- Cells ----

    cells() {
        const engine = this.#engine, lines = [];
        let at = engine.scratch(this.#rows * this.#cols);
        engine.calls.llk_board_cells(this.#address, 4 * at);
        for (const words = engine.words; lines.length < this.#rows; ) {
            const line = [];
            while (line.length < this.#cols) line.push(this.#names.decode(words[at++]));
            lines.push(line);
        }
        return lines;
    }

    /** @param {llk.Rows} lines */
    reload(lines) {
        const { rows, cols, cells } = this.#names.pack(lines), engine = this.#engine;
        if (rows !== this.#rows || cols !== this.#cols)
            throw new RangeError(`the board is ${this.#rows}x${this.#cols}, but the new cells are ${rows}x${cols}`);
        engine.check(engine.calls.llk_board_reload(this.#address, 4 * engine.put(cells)), "cannot reload");
        this.#solution = null;
    }

    /** @param {llk.Place} at */
    #readCell(at) {
        const [row, col] = readPosition(at);
        if (row >= 0 && row < this.#rows && col >= 0 && col < this.#cols) return [row, col];
        throw new RangeError(`[${row}, ${col}] is off the ${this.#rows}x${this.#cols} board`);
    }

    /** @param {llk.Place} at */
    get(at) {
        const [row, col] = this.#readCell(at);
        return this.#names.decode(this.#engine.calls.get(this.#address, row, col));
    }

    /** @param {llk.Place} at @param {number} value */
    set(at, value) {
        const [row, col] = this.#readCell(at), cell = this.#names.encode(value, row, col);
        this.#engine.calls.set(this.#address, row, col, cell);
        this.#solution = null;
    }

    // ---- Links and moves ----

    /** @param {llk.Place} a @param {llk.Place} b */
    linked(a, b) {
        let r1 = 0, c1 = 0, r2 = 0, c2 = 0, plain = false;
        try {
            r1 = a[0], c1 = a[1], r2 = b[0], c2 = b[1];
            plain = a.length === 2 && b.length === 2 && (r1 | 0) === r1 && (c1 | 0) === c1 && (r2 | 0) === r2 && (c2 | 0) === c2;
        } catch {
            // A null or a BigInt, which the long way deals with. To test for them costs a tenth of the call.
        }
        const address = this.#addressInFirst;
        if (plain && address !== 0) return linkedInFirst(address, r1, c1, r2, c2) !== 0;
        return this.#linkedAnywhere(a, b);
    }

    /** @param {llk.Place} a @param {llk.Place} b */
    #linkedAnywhere(a, b) {
        const from = readPosition(a), to = readPosition(b);
        return this.#engine.calls.linked(this.#address, from[0], from[1], to[0], to[1]) !== 0;
    }

    /** @param {unknown} pairs @returns {any} */
    linkedMany(pairs) {
        const packed = packPairs(pairs), count = packed.length / 4, engine = this.#engine;
        const at = engine.put(packed, Math.ceil(count / 4)), out = 4 * (at + packed.length);
        engine.calls.llk_linked_many(this.#address, 4 * at, count, out);
        const answers = new Uint8Array(engine.words.buffer, out, count);
        return ArrayBuffer.isView(pairs) ? answers.slice() : Array.from(answers, Boolean);
    }

    /** @param {llk.Place} a @param {llk.Place} b @returns {llk.Position[] | null} */
    path(a, b) {
        const ends = [...readPosition(a), ...readPosition(b)], engine = this.#engine;
        for (let room = USUAL_ITEMS; ; ) {
            const at = engine.scratch(1 + 2 * room);
            const status = engine.calls.path(this.#address, ...ends, 4 * (at + 1), room, 4 * at);
            if (status === NO_MEMORY) engine.check(status, "cannot find the path");
            if (status !== OK) return null;
            const words = engine.words, length = words[at];
            if (length <= room) return Array.from({ length }, (_, i) => [words[at + 1 + 2 * i], words[at + 2 + 2 * i]]);
            room = length;
        }
    }

    /** Reads a list of pairs from a call that takes (board, array, capacity, count).
     * @param {Call} call */
    #pairsFrom(call) {
        const engine = this.#engine;
        for (let room = USUAL_ITEMS; ; ) {
            const at = engine.scratch(1 + 4 * room);
            engine.check(call(this.#address, 4 * (at + 1), room, 4 * at), "cannot make the list");
            const count = engine.words[at] >>> 0;
            if (count <= room) return pairsAt(engine.words, at + 1, count);
            room = count;
        }
    }

    moves() {
        const at = usualScratch;
        if (this.#addressInFirst !== 0 && movesInFirst(this.#address, 4 * (at + 1), USUAL_ITEMS, 4 * at) === OK) {
            const words = firstEngine.words;
            if (words[at] >>> 0 <= USUAL_ITEMS) return pairsAt(words, at + 1, words[at]);
        }
        return this.#pairsFrom(this.#engine.calls.llk_moves);
    }

    /** @param {llk.HintOptions} [options] @returns {any} */
    hint(options) {
        const given = readOptions(options, { safe: false, seconds: 1, steps: Infinity });
        const safe = readBoolean(given.safe, "safe"), engine = this.#engine, at = usualScratch;
        const status = safe ? engine.calls.safe_hint(this.#address, ...readBudget(given), 4 * at, 4 * (at + 4))
            : engine.calls.llk_hint(this.#address, 4 * at);
        if (status === NO_MOVE) return null;
        engine.check(status, "cannot give a hint");
        const [move] = pairsAt(engine.words, at, 1);
        return safe ? Object.assign(move, { verdict: VERDICTS[engine.words[at + 4]] }) : move;
    }

    /** @param {llk.Budget} [options] @returns {llk.Solution} */
    solve(options) {
        const budget = readBudget(readOptions(options, { seconds: 10, steps: Infinity }));
        const engine = this.#engine, room = this.tilesLeft >> 1, at = engine.scratch(5 + 4 * room);
        engine.check(engine.calls.solve(this.#address, ...budget, 4 * at, 4 * (at + 5), room), "cannot solve");
        const [verdict, reason, count, low, high] = new Uint32Array(engine.words.buffer, 4 * at, 5);
        const moves = pairsAt(engine.words, at + 5, count);
        return { verdict: VERDICTS[verdict], moves, reason: engine.text(reason), steps: high * 2 ** 32 + low };
    }

    // ---- Steps and history ----

    /** @param {llk.Place} a @param {llk.Place} b */
    remove(a, b) {
        const from = readPosition(a), to = readPosition(b), engine = this.#engine;
        const status = engine.calls.remove(this.#address, from[0], from[1], to[0], to[1]);
        if (status !== OK) engine.check(status, `cannot remove ${show(from)} and ${show(to)}`);
    }

    /** @param {Iterable<llk.Place>} tiles */
    removeTiles(tiles) {
        const packed = packPositions(readItems(tiles, "tiles")), engine = this.#engine;
        engine.check(engine.calls.llk_remove_tiles(this.#address, 4 * engine.put(packed), packed.length / 2), "cannot remove these tiles");
    }

    /** @param {llk.ShuffleOptions} [options] */
    shuffle(options) {
        const { seed, solvable } = readOptions(options, { seed: 1, solvable: false }), engine = this.#engine;
        const call = readBoolean(solvable, "solvable") ? engine.calls.llk_shuffle_solvable : engine.calls.llk_shuffle;
        engine.check(call(this.#address, readSeed(seed)), "cannot shuffle");
    }

    undo() { this.#engine.check(this.#engine.calls.llk_undo(this.#address), "cannot undo"); }
    moved() { return this.#pairsFrom(this.#engine.calls.llk_moved); }
    forgetHistory() { this.#engine.calls.llk_forget_history(this.#address); }
}

/** @type {typeof llk.dealOnto} */
export function dealOnto(layout, options) {
    const { seed, solvable, copies, kinds, ...rules } =
        readOptions(options, { seed: 1, solvable: false, copies: undefined, kinds: undefined, ...RULES });
    const kindCount = kinds === undefined ? 0 : readInteger(kinds, "kinds", 1, INT_MAX);
    const copyCount = copies === "random" ? RANDOM_COPIES : readInteger(copies ?? (kindCount ? 2 : 4), "copies", 2, INT_MAX);
    if (copyCount % 2 === 1) throw new RangeError(`copies must be even, or "random", not ${copies}`);
    const wanted = /** @type {const} */ ([readSeed(seed), copyCount, kindCount, readBoolean(solvable, "solvable")]);
    const board = new Board(layout, /** @type {llk.Rules} */ (rules));
    dealInPlace(board, ...wanted);
    return board;
}

/** @type {typeof llk.deal} */
export function deal(rows, cols, options) {
    const line = new Uint8Array(readInteger(cols, "cols", 1, MAX_SIDE)).fill(1);
    return dealOnto(new Array(readInteger(rows, "rows", 1, MAX_SIDE)).fill(line), options);
}

/** @type {typeof llk.fromJSON} */
export function fromJSON(saved, options) {
    const { empty, wall } = readOptions(options, { empty: 0, wall: WALL }), names = new CellNames(empty, wall);
    const problem = "this is not one board as JSON.stringify or `llk deal --json` writes it";
    /** @type {llk.SavedBoard} */
    let parts;
    try {
        parts = typeof saved === "string" ? JSON.parse(saved.trim()) : saved; // a byte order mark is trimmed too
    } catch (error) {
        throw new TypeError(`${problem}: ${error}`, { cause: error });
    }
    const { llk: version, turns, ring, shift, cells } = parts ?? {};
    if (version !== 1 || [turns, ring, shift].some((rule) => rule === undefined) || !Array.isArray(cells) || !cells.every(Array.isArray))
        throw new TypeError(problem);
    return new Board(cells.map((line) => line.map((word) => names.fromWord(word))),
        { turns: turns === "any" ? Infinity : turns, ring, shift, empty: names.empty, wall: names.wall });
}
