// A program as a user of release 0.2.0 wrote it. It uses every name, option and error of the package.
import { Board, LlkError, MAX_SIDE, VERSION, WALL, deal, dealOnto } from "llk";

/** @import { BoardOptions, Budget, DealOptions, Hint, HintOptions, Move, Place, Position, Rows, Rules, Shift,
 *     ShuffleOptions, Solution, Verdict } from "llk" */

/** @param {unknown[]} values */
const print = (...values) => console.log(JSON.stringify(values));
/** @param {Board} board */
const show = (board) => print(board.rows, board.cols, String(board.turns), board.ring, board.shift, board.tilesLeft,
    board.historyDepth, board.cells(), board.moves());

/** @param {() => unknown} call */
function refused(call) {
    try {
        call();
    } catch (error) {
        if (error instanceof Error) print(error.name, error instanceof LlkError && error.reason);
    }
}

/** @type {Rows} */
const CELLS = [[1, 2, 2, 1], [3, WALL, 0, 4], [4, 5, 5, 3]];
/** @type {Position} */
const a = [0, 0];
/** @type {Move} */
const move = [a, [0, 3]];
/** @type {Place} */
const far = Int8Array.of(9, 9);
/** @type {Shift} */
const down = "down";
/** @type {Rules} */
const rules = { turns: 1, ring: false, shift: "left" };
/** @type {BoardOptions} */
const names = { ...rules, empty: -1, wall: 9 };
print(MAX_SIDE, WALL, VERSION.split(".").length);

let board = new Board(CELLS);
show(board);
print(board.core, board.get([1, 1]), board.hint(), board.linked(...move), board.path(...move));
print(board.linked(a, far), board.path(a, [0, 1]), board.linkedMany([move, [a, a]]));
const answers = board.linkedMany(Int32Array.of(0, 0, 0, 3, 0, 0, 0, 1));
print(answers.constructor.name, [...answers]);
show(new Board([Int8Array.of(0, -1, 0), BigInt64Array.of(9n, 1n, 1n)], names));
show(new Board(CELLS, { turns: Infinity }));

/** @type {ShuffleOptions} */
const winnable = { seed: 7, solvable: true };
board = deal(4, 6, { ...winnable, shift: down });
board.remove(...board.moves()[board.moves().length - 1]);
print(board.moved());
board.removeTiles(board.moves()[0]);
board.shuffle();
board.shuffle(winnable);
board.shuffle({ seed: 2n ** 64n - 1n });
board.undo();
show(board);
show(board.copy());
board.forgetHistory();
show(board);
board.reload(new Array(4).fill([1, 1, 1, 1, 1, 1]));
board.set(a, 0);
print(board.cells());
board.free();

/** @type {DealOptions} */
const pairs = { ...winnable, ...rules, copies: 2 };
show(deal(2, 4));
show(deal(4, 4, pairs));
show(deal(4, 4, { copies: "random", kinds: 3 }));
show(dealOnto(CELLS, { ...winnable, kinds: 2 }));

/** @type {Budget} */
const budget = { seconds: Infinity, steps: 1e9 };
/** @satisfies {HintOptions} */
const safe = { ...budget, safe: /** @type {const} */ (true) };
const game = deal(6, 8, { solvable: true });
/** @type {Solution} */
const solution = game.solve(budget);
print(solution.verdict, solution.moves.length, solution.reason, solution.steps > 0, game.solve({ steps: 1 }).verdict);
/** @type {Set<Verdict>} */
const verdicts = new Set();
for (let /** @type {Hint | null} */ hint; (hint = game.hint(safe)); verdicts.add(hint.verdict)) game.remove(hint[0], hint[1]);
print([...verdicts], game.tilesLeft, game.historyDepth, game.hint());
const lost = new Board([[1, 2, 3], [2, 1, 3]], { ring: false });
print(lost.hint(safe), lost.hint(safe)?.verdict, lost.solve().verdict, lost.solve().moves);

refused(() => lost.remove(a, [1, 1]));
refused(() => lost.remove(a, [0, 1]));
refused(() => lost.removeTiles([a, a]));
refused(() => lost.undo());
refused(() => deal(3, 3));
refused(() => new Board([[1, 1], [1]]));
refused(() => new Board([[1.5]]));
refused(() => lost.get([-1, 0]));
refused(() => board.moves());
