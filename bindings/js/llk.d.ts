/** The link test of Lianliankan (Shisen-Sho, Onet), and whole games on top of it. */

/** From 0, at the top left. */
export type Position = [row: number, col: number];
export type Move = [Position, Position];
/** A position as an argument: any array of two integers. */
export type Place = ArrayLike<number>;
/** An array of rows. Each row is an array, or a typed array, of integers. Booleans count as 0 and 1. */
export type Rows = ArrayLike<ArrayLike<number> | ArrayLike<bigint> | ArrayLike<boolean>>;
export type Shift = "none" | "down" | "up" | "left" | "right" | "inward-x" | "outward-x" | "inward-y" | "outward-y";
export type Verdict = "solvable" | "unsolvable" | "unknown";
/** A move, and whether the game can be won after it. */
export type Hint = Move & { verdict: Verdict };

export interface Rules {
    /** The most turns that a path may take: 2 by default, and `Infinity` for no limit. */
    turns?: number;
    /** Whether paths may go around the outside of the board: true by default. */
    ring?: boolean;
    /** How the tiles settle after a move: "none" by default. */
    shift?: Shift;
}

export interface BoardOptions extends Rules {
    /** The number that means an empty cell: 0 by default. */
    empty?: number;
    /** The number that means a wall: `WALL` by default. */
    wall?: number;
}

export interface ShuffleOptions {
    /** 1 by default. A seed gives the same result everywhere. */
    seed?: number | bigint;
    /** Guarantees that the board can be won. */
    solvable?: boolean;
}

export interface DealOptions extends Rules, ShuffleOptions {
    /** Tiles of each kind, an even number: 4 by default, or 2 at a time if `kinds` is given. */
    copies?: number | "random";
    kinds?: number;
}

export interface Budget {
    /** 10 by default for `solve`, and 1 for a safe hint. `Infinity` means no limit. */
    seconds?: number;
    /** A limit on work, which gives the same verdict on every machine. */
    steps?: number;
}

export interface HintOptions extends Budget {
    /** Looks ahead for a move that keeps the board winnable. */
    safe?: boolean;
}

export interface Solution {
    verdict: Verdict;
    /** The moves that clear the board, each in the positions of its own moment. */
    moves: Move[];
    /** Why the board is unsolvable, or why that is unknown. */
    reason: string;
    /** The work done, in the units of the `steps` budget. */
    steps: number;
}

/** A board as the program `llk` reads and writes it with `--json`. */
export interface SavedBoard {
    llk: 1;
    rows: number;
    cols: number;
    turns: number | "any";
    ring: boolean;
    shift: Shift;
    /** "." is empty, "#" is a wall, and a number is a kind. */
    cells: string[][];
}

export class Board {
    /** The cells are copied. Any number that is not `empty` or `wall` is a kind of tile. */
    constructor(rows: Rows, options?: BoardOptions);

    readonly rows: number;
    readonly cols: number;
    readonly turns: number;
    readonly ring: boolean;
    readonly shift: Shift;
    /** The name of the core that answers the link test. */
    readonly core: string;
    readonly tilesLeft: number;
    /** How many steps `undo` can take back. */
    readonly historyDepth: number;
    /** The moves that clear a solvable deal, from its start. Null for other boards, and after `set` or `reload`. */
    readonly solution: Move[] | null;

    /** A copy of the cells, as an array of rows. */
    cells(): number[][];
    get(at: Place): number;
    /** Changes one cell and clears the history. Nothing settles. */
    set(at: Place, cell: number): void;
    /** Replaces every cell and clears the history. The size and the rules stay. */
    reload(rows: Rows): void;
    /** An independent board with the same cells and rules, and no history. */
    copy(): Board;
    /** Builds the full index at once, so that no later call pauses for it. */
    prepare(): void;
    /** The cells and the rules, for `JSON.stringify` and `fromJSON`. */
    toJSON(): SavedBoard;
    /** The rules and the grid, as a board file has them. */
    toString(): string;
    /** Frees the memory at once. This is optional: a board that is dropped gets freed too. */
    free(): void;

    /** Whether the two cells hold tiles of one kind that a path joins. */
    linked(a: Place, b: Place): boolean;
    /** `linked` for each pair of a typed array that holds row, col, row, col, ... */
    linkedMany(pairs: ArrayBufferView): Uint8Array;
    /** `linked` for each pair. */
    linkedMany(pairs: Iterable<ArrayLike<Place>>): boolean[];
    /** The best path as [a, its corners..., b], or null if the tiles do not link. */
    path(a: Place, b: Place): Position[] | null;
    /** Every linked pair once, in row-major order. */
    moves(): Move[];
    /** A move with its verdict, or null if there is no move. */
    hint(options: HintOptions & { safe: true }): Hint | null;
    /** The first of `moves`, or null if there is none. */
    hint(options?: HintOptions): Move | null;
    /** Decides whether some order of moves removes every tile. The board does not change. */
    solve(options?: Budget): Solution;

    /** Removes a linked pair and settles the board, or throws an `LlkError`. */
    remove(a: Place, b: Place): void;
    /** Takes away any tiles and settles the board, as one step of history. */
    removeTiles(tiles: Iterable<Place>): void;
    /** Rearranges the tiles so that there is a move or, if `solvable`, a way to win. */
    shuffle(options?: ShuffleOptions): void;
    /** Takes back the last step. */
    undo(): void;
    /** Each tile that the last step or undo carried to another cell. */
    moved(): [from: Position, to: Position][];
    forgetHistory(): void;
}

/** A full board of shuffled tiles: the same deal as `llk deal` gives for these options. */
export function deal(rows: number, cols: number, options?: DealOptions): Board;
/** A deal in the shape of `layout`: its tiles get new kinds, and its 0 and `WALL` cells stay. */
export function dealOnto(layout: Rows, options?: DealOptions): Board;
/** The board, with its rules, that `JSON.stringify` or `llk deal --json` wrote. */
export function fromJSON(saved: string | SavedBoard, options?: Pick<BoardOptions, "empty" | "wall">): Board;

/** The rules refuse a step, such as removing two tiles that do not link. */
export class LlkError extends Error {
    /** The cause alone, such as "no path" or "nothing to undo". */
    readonly reason: string;
}

export const WALL: number;
export const MAX_SIDE: number;
export const VERSION: string;
