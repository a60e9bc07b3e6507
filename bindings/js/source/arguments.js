// Checks on what the user passes. WebAssembly itself would turn any value into some integer.

export const WALL = -(2 ** 31);
export const MAX_SIDE = 16384;
export const INT_MAX = 2 ** 31 - 1;

/** @param {unknown} value @returns {string} */
export function show(value) {
    if (typeof value === "string") return JSON.stringify(value);
    if (!Array.isArray(value)) return typeof value === "object" && value ? "an object" : String(value);
    const items = value.slice(0, 5).map((item) => (Array.isArray(item) ? "[...]" : show(item)));
    return `[${items.join(", ")}${value.length > 5 ? ", ..." : ""}]`;
}

/** @param {unknown} value @returns {value is ArrayLike<any>} */
export function isList(value) {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @param {unknown} value @param {string} what @param {number} least @param {number} most */
export function readInteger(value, what, least, most) {
    if (!Number.isInteger(value) && typeof value !== "bigint")
        throw new TypeError(`${what} must be an integer, not ${show(value)}`);
    const number = Number(value);
    if (number < least || number > most) throw new RangeError(`${what} must be from ${least} to ${most}, not ${value}`);
    return number;
}

/** @param {unknown} value @param {string} what */
export function readBoolean(value, what) {
    if (typeof value !== "boolean") throw new TypeError(`${what} must be true or false, not ${show(value)}`);
    return value;
}

/** @param {unknown} value */
export function readSeed(value) {
    if (typeof value !== "bigint")
        return BigInt(readInteger(value, "seed, unless it is a BigInt,", 0, Number.MAX_SAFE_INTEGER));
    if (BigInt.asUintN(64, value) !== value) throw new RangeError(`seed must be from 0 to 2 ** 64 - 1, not ${value}`);
    return value;
}

/** The solver's limits as the library takes them: 0 steps means no limit.
 * @param {{seconds: unknown, steps: unknown}} budget @returns {[number, bigint]} */
export function readBudget({ seconds, steps }) {
    if (typeof seconds !== "number") throw new TypeError(`seconds must be a number, not ${show(seconds)}`);
    if (!(seconds >= 0)) throw new RangeError(`seconds must be 0 or more, not ${seconds}`);
    return [seconds, steps === Infinity ? 0n : BigInt(readInteger(steps, "steps", 1, Number.MAX_SAFE_INTEGER))];
}

/** The defaults, with what the user gave in their place.
 * @template {object} T @param {unknown} given @param {T} defaults @returns {Record<keyof T, unknown>} */
export function readOptions(given, defaults) {
    if (given === undefined) return defaults;
    const names = () => Object.keys(defaults).join(", ");
    if (typeof given !== "object" || given === null || isList(given))
        throw new TypeError(`options must be an object with any of ${names()}, not ${show(given)}`);
    const options = { ...defaults };
    for (const [name, value] of Object.entries(given)) {
        if (!Object.hasOwn(defaults, name)) throw new TypeError(`there is no option ${show(name)}: use ${names()}`);
        if (value !== undefined) options[/** @type {keyof T} */ (name)] = value;
    }
    return options;
}

/** @param {unknown} value @returns {[number, number]} */
export function readPosition(value) {
    if (!isList(value) || value.length !== 2) throw new TypeError(`a position is [row, col], not ${show(value)}`);
    return [readInteger(value[0], "a row", -INT_MAX - 1, INT_MAX), readInteger(value[1], "a column", -INT_MAX - 1, INT_MAX)];
}

/** @param {any} value @param {string} what @returns {unknown[]} */
export function readItems(value, what) {
    if (typeof value === "string" || !value?.[Symbol.iterator]) throw new TypeError(`${what} must be an array, not ${show(value)}`);
    return Array.isArray(value) ? value : Array.from(value);
}

/** @param {unknown[]} positions */
export function packPositions(positions) {
    const words = new Int32Array(2 * positions.length);
    for (let i = 0; i < positions.length; i++) [words[2 * i], words[2 * i + 1]] = readPosition(positions[i]);
    return words;
}

/** Four words a pair, from a typed array of that form or from a list of pairs.
 * @param {unknown} pairs */
export function packPairs(pairs) {
    if (ArrayBuffer.isView(pairs) && isList(pairs)) {
        if (pairs.length % 4) throw new RangeError(`a typed array has 4 numbers a pair, but its length is ${pairs.length}`);
        if (pairs instanceof Int32Array) return pairs;
        return Int32Array.from(pairs, (value) => readInteger(value, "a row or column", -INT_MAX - 1, INT_MAX));
    }
    const positions = [];
    for (const pair of readItems(pairs, "pairs")) {
        if (!isList(pair) || pair.length !== 2) throw new TypeError(`a pair is [[row, col], [row, col]], not ${show(pair)}`);
        positions.push(pair[0], pair[1]);
    }
    return packPositions(positions);
}

/** The user's numbers for cells, to and from the library's. */
export class CellNames {
    /** @param {unknown} empty @param {unknown} wall */
    constructor(empty, wall) {
        this.empty = readInteger(empty, "empty", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
        this.wall = readInteger(wall, "wall", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
        if (this.empty === this.wall) throw new RangeError(`empty and wall are both ${empty}`);
        // The library's kinds start at 1. Where 0 is neither empty nor a wall, the user's start at 0.
        this.offset = this.empty !== 0 && this.wall !== 0 ? 1 : 0;
    }

    /** @param {any} given @param {number} row @param {number} col */
    encode(given, row, col) {
        const value = typeof given === "bigint" || typeof given === "boolean" ? Number(given) : given;
        if (value === this.empty) return 0;
        if (value === this.wall) return WALL;
        if (Number.isInteger(value) && value >= 0 && value <= INT_MAX - this.offset) return value + this.offset;
        const cell = `cell [${row}, ${col}] is ${show(given)}`;
        if (!Number.isInteger(value)) throw new TypeError(`${cell}, not an integer`);
        if (value > 0) throw new RangeError(`${cell}, but the largest kind is ${INT_MAX - this.offset}`);
        throw new RangeError(`${cell}, but a kind cannot be negative: pass { empty: ${value} } or { wall: ${value} } if that is what it means`);
    }

    /** @param {number} cell */
    decode(cell) {
        return cell > 0 ? cell - this.offset : cell === 0 ? this.empty : this.wall;
    }

    /** A cell as a board file has it. @param {number} value */
    toWord(value) {
        return value === this.empty ? "." : value === this.wall ? "#" : String(value);
    }

    /** @param {unknown} word */
    fromWord(word) {
        if (word === "." || word === "#") return word === "." ? this.empty : this.wall;
        if (typeof word !== "string" || !/^(0|[1-9]\d*)$/.test(word))
            throw new TypeError(`a cell must be ".", "#" or a number in quotes, not ${show(word)}`);
        if (+word === this.empty || +word === this.wall)
            throw new RangeError(`${word} is a kind of tile on this board: pass another number as ${+word === this.empty ? "empty" : "wall"}`);
        return +word;
    }

    /** @param {unknown} lines */
    pack(lines) {
        if (!isList(lines)) throw new TypeError(`a board must be an array of rows, not ${show(lines)}`);
        const line = (/** @type {number} */ row) => {
            if (isList(lines[row])) return lines[row];
            throw new TypeError(`row ${row} must be an array of integers, not ${show(lines[row])}`);
        };
        const rows = lines.length, cols = rows && line(0).length;
        if (rows > MAX_SIDE || cols < 1 || cols > MAX_SIDE) throw new RangeError(`each side must be 1 to ${MAX_SIDE}, not ${rows}x${cols}`);
        const cells = new Int32Array(rows * cols);
        for (let row = 0; row < rows; row++) {
            const values = line(row);
            if (values.length !== cols) throw new RangeError(`ragged rows: row ${row} has ${values.length} cells, but row 0 has ${cols}`);
            for (let col = 0; col < cols; col++) cells[row * cols + col] = this.encode(values[col], row, col);
        }
        return { rows, cols, cells };
    }
}
