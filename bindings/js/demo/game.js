// A whole game on the package. The board holds the state, and draw() shows it.
// The address names the game, as in ?seed=7&gravity=1.
import { LlkError, deal } from "llk";

/** @import { Board, Move, Hint, Position } from "llk" */
/** @typedef {{ board: Board, seed: string, before?: Game }} Game */

const FACES = ["", ..."🍎🍌🍇🍉🥝🥕🌽🍄🌵🌻🐟🐢🐙🦋🐝🐼🐸🦊🐧🎈🎲"];
const LINK_MILLISECONDS = 350;
const HINT_TEXTS = {
    solvable: "You can still win after this move.",
    unsolvable: "This game cannot be won. Undo or shuffle.",
    unknown: "This is a move, but it may not lead to a win.",
};
/** @type {Record<string, Position>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Game} */
let game;
/** @type {Board} */
let board;
/** @type {Position[]} One tile, or the pair whose link is on show before it goes. */
let picked = [];
/** @type {Hint | null} */
let hint = null;
let timer = 0;

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const tileAt = (/** @type {Position} */ at) => element(`tile-${at.join("-")}`);
const holds = (/** @type {Position[]} */ list, /** @type {Position} */ at) => list.map(String).includes(String(at));
const places = () => board.cells().flatMap((line, row) => line.map((_, col) => /** @type {Position} */ ([row, col])));
const randomSeed = () => Math.floor(Math.random() * 1e9);

/** Board to screen, and back. A tall screen turns the board, unless its tiles would then fall sideways.
 * @param {Position} at @returns {Position} */
const turn = ([row, col]) => (innerWidth < innerHeight && board.shift === "none" ? [col, row] : [row, col]);

/** @param {string} seed @param {boolean} gravity @param {string} message */
function newGame(seed, gravity, message) {
    const [rows, cols] = gravity ? [8, 10] : [6, 14], shift = gravity ? "down" : "none";
    open({ board: deal(rows, cols, { seed: BigInt(seed), solvable: true, shift }), seed, before: game }, message);
}

/** Makes a button for each cell. They last the whole game, and so does the keyboard's focus.
 * @param {Game} next @param {string} [message] */
function open(next, message) {
    ({ board } = game = next);
    element("gravity").checked = board.shift === "down";
    history.replaceState(null, "", `?seed=${game.seed}&gravity=${+element("gravity").checked}`);
    element("tiles").replaceChildren(...places().map((at, index) => {
        const tile = document.createElement("button");
        tile.id = `tile-${at.join("-")}`;
        tile.tabIndex = index === 0 ? 0 : -1; // Tab stops at one cell, and the arrows reach the others
        tile.onfocus = () => places().forEach((other) => (tileAt(other).tabIndex = tileAt(other) === tile ? 0 : -1));
        tile.onkeydown = (event) => step(at, event);
        // The press picks, since the tile may fall before the release. A key's click has no count.
        tile.onpointerdown = (event) => event.button === 0 && pick(at);
        tile.onclick = (event) => event.detail === 0 && pick(at);
        return tile;
    }));
    draw(message);
}

/** @param {Position} at @param {KeyboardEvent} event */
function step(at, event) {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = turn(ARROWS[event.key]);
    tileAt([at[0] + down, at[1] + right])?.focus();
}

function situation() {
    if (hint) return HINT_TEXTS[hint.verdict];
    if (board.tilesLeft === 0) return "You have won!";
    return board.hint() ? `${board.tilesLeft} tiles left.` : "There is no move. Undo or shuffle.";
}

function draw(message = situation()) {
    const [rows, cols] = turn([board.rows, board.cols]);
    element("board").style.cssText = `--rows: ${rows}; --cols: ${cols}`;
    for (const at of places()) {
        const tile = tileAt(at), [row, col] = turn(at), face = FACES[board.get(at)], hinted = holds(hint ?? [], at);
        if (tile.textContent !== face) tile.textContent = face;
        tile.style.cssText = `--row: ${row}; --col: ${col}`;
        tile.className = hinted ? "hinted" : "";
        tile.setAttribute("aria-label", `${face || "empty"}, row ${row + 1}, column ${col + 1}${hinted ? ", hinted" : ""}`);
        tile.setAttribute("aria-pressed", String(holds(picked, at)));
    }
    // The ring is drawn narrower than a cell.
    const within = (/** @type {number} */ place, /** @type {number} */ side) => Math.max(-0.75, Math.min(place, side - 0.25));
    const path = (picked[1] && board.path(picked[0], picked[1])) || [];
    element("lines").setAttribute("viewBox", `-1 -1 ${cols + 1} ${rows + 1}`);
    element("link").setAttribute("points", path.map(turn).map(([row, col]) => `${within(col, cols)},${within(row, rows)}`).join(" "));
    if (element("status").textContent !== message) element("status").textContent = message;
}

/** Draws the board after a step, and slides each tile that moved from its old cell. */
function drawStep() {
    draw();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [from, to] of board.moved().map((ends) => ends.map(tileAt))) {
        const offset = `translate(${from.offsetLeft - to.offsetLeft}px, ${from.offsetTop - to.offsetTop}px)`;
        to.animate({ transform: [offset, "none"] }, { duration: 180, easing: "ease-in" });
    }
}

function finishMove() {
    if (picked.length < 2) return;
    clearTimeout(timer);
    board.remove(.../** @type {Move} */ (picked));
    [picked, hint] = [[], null];
    drawStep();
}

/** @param {Position} at */
function pick(at) {
    if (board.get(at) === 0) return;
    if (picked.length === 2) {
        // A quick player need not wait for the line. The tile that was pressed may fall, or go.
        const gone = holds(picked, at);
        finishMove();
        if (gone) return;
        at = board.moved().find(([from]) => holds([from], at))?.[1] ?? at;
    }
    const [first] = picked, again = holds(picked, at), linked = first && board.linked(first, at);
    picked = again ? [] : linked ? [first, at] : [at];
    if (linked) timer = window.setTimeout(finishMove, LINK_MILLISECONDS);
    if (!first || again || linked) draw();
    else draw(board.get(first) === board.get(at) ? "No line joins those two." : "Those two are not equal.");
}

/** @param {string} id @param {() => void} action */
function onPress(id, action) {
    element(id).onclick = () => {
        finishMove();
        [picked, hint] = [[], null];
        try {
            action();
        } catch (error) {
            if (!(error instanceof LlkError)) throw error;
            draw(`Sorry, ${error.reason}.`);
        }
    };
}

const BACK = "This is a new game. Undo brings back the last one.";
onPress("deal", () => newGame(String(randomSeed()), element("gravity").checked, BACK));
onPress("gravity", () => newGame(game.seed, element("gravity").checked, BACK)); // a board's rules are fixed
onPress("hint", () => {
    hint = board.hint({ safe: true });
    draw();
});
onPress("undo", () => {
    if (board.historyDepth === 0 && game.before) return open(game.before);
    board.undo();
    drawStep();
});
onPress("shuffle", () => {
    board.shuffle({ seed: randomSeed(), solvable: true });
    drawStep();
});
onresize = () => draw(element("status").textContent ?? "");

const { seed = String(randomSeed()), gravity = "0" } = Object.fromEntries(new URLSearchParams(location.search));
if (!/^\d{1,19}$/.test(seed)) newGame(String(randomSeed()), gravity === "1", "A seed must have 1 to 19 digits, so this deal is a random one.");
else if (!/^[01]$/.test(gravity)) newGame(seed, false, "Gravity must be 0 or 1, so it is off.");
else newGame(seed, gravity === "1", "Pick two equal tiles that a line can join with at most two turns.");
