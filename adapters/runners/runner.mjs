// Runs a user's JavaScript file over the line protocol of docs/protocol.md. A TypeScript file is
// followed by the bundle that was made of it.
// Requests come on descriptor 3, and replies go to descriptor 4. runner.c describes `value` and `resume`.
import { spawnSync } from "node:child_process";
import { readFileSync, readSync, writeSync } from "node:fs";
import modules from "node:module";
import { basename, dirname, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { compileFunction } from "node:vm";
import { isModuleSource } from "./module_hooks.mjs";
import { actAsPage, wantsPage } from "./page.mjs";

/** @typedef {(board: number[][], r1: number, c1: number, r2: number, c2: number) => unknown} Linked */
/** @typedef {{ linked?: unknown, load?: unknown, default?: Exports }} Exports */

const path = resolve(process.argv[2]);
const bundle = process.argv[3];
process.argv.length = 2;

/** The file is not what the runner needs. */
class Unfit extends Error {}

/**
 * A CommonJS file, or a script for a browser, which exports nothing.
 * @param {string} source
 * @returns {Exports}
 */
function runScript(source) {
    const names = ["exports", "require", "module", "__filename", "__dirname"];
    const options = { filename: path };
    compileFunction(source, names, options); // so that a syntax error is about the file alone
    const tail = `\n;return { linked: typeof linked === "function" ? linked : undefined,
                              load: typeof load === "function" ? load : undefined };`;
    const module = { exports: {} };
    const values = [module.exports, modules.createRequire(path), module, path, dirname(path)];
    const declared = compileFunction(source + tail, names, options).apply(module.exports, values);
    return typeof module.exports === "function" || "linked" in module.exports
        ? { default: /** @type {Exports} */ (module.exports) }
        : (declared ?? {});
}

/** @returns {Exports} */
function runBundle() {
    const exported = modules.createRequire(path)(bundle);
    const { linked, load } = Reflect.get(globalThis, "llkDeclared");
    return linked ? { linked, load } : exported;
}

/**
 * @param {string} source
 * @param {string} query makes the module run again
 * @returns {Promise<Exports>}
 */
async function runModule(source, query) {
    if (!path.endsWith(".mjs")) modules.register?.("./module_hooks.mjs", import.meta.url);
    try {
        return await import(pathToFileURL(path).href + query);
    } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        // Only a check of the source tells the line.
        const flags = ["--input-type=module", "--check"];
        const check = spawnSync(process.execPath, flags, { input: source, encoding: "utf8" });
        const line = /^\[stdin\]:(\d+)/.exec(check.stderr)?.[1];
        if (!line && !modules.register && !path.endsWith(".mjs")) {
            throw new Unfit(`Node.js ${process.versions.node} is too old for import and export in a .js file.`
                + " Name it .mjs, or use Node.js 18.19, 20.6 or later");
        }
        if (line) error.stack = `${path}:${line}`;
        throw error;
    }
}

/**
 * A file is given a page only if it needs one, since many act otherwise where there is a `window`.
 * @param {string} source
 * @returns {Promise<Exports>}
 */
async function runFile(source) {
    const isModule = path.endsWith(".mjs") || isModuleSource(source);
    const run = (query = "") => (bundle ? runBundle() : isModule ? runModule(source, query) : runScript(source));
    try {
        return await run();
    } catch (error) {
        if (!wantsPage(error)) throw error;
        actAsPage();
        return run("?page");
    }
}

/** @returns {Promise<{ linked: Linked, load: (board: number[][]) => unknown }>} */
async function findFunctions() {
    const source = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
    const named = await runFile(source);
    if (/\bwindow\s*[.[]/.test(source)) actAsPage(); // Its functions may be the first to use it.
    const home = named.linked ? named : (named.default ?? /** @type {Exports} */ (globalThis));
    const linked = home.linked ?? home;
    const load = home.load ?? named.load;
    if (typeof linked !== "function") {
        throw new Unfit("it must export function linked(board, r1, c1, r2, c2)");
    }
    if (/Async|Generator/.test(linked.constructor.name)) {
        throw new Unfit("linked must return its answer, without async or yield");
    }
    return {
        linked: home === named || home === linked ? linked : linked.bind(home),
        load: typeof load === "function" ? load.bind(home) : () => {},
    };
}

/**
 * The timed loop is a function of its own, so that the compiler sees little else.
 * @param {Linked} linked
 * @param {number[][]} board
 * @param {Int32Array} numbers four for each pair
 * @param {Uint8Array} answers
 */
function askAll(linked, board, numbers, answers) {
    for (let i = 0, at = 0; i < answers.length; i++, at += 4) {
        const answer = linked(board, numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
        answers[i] = answer ? 1 : 0;
    }
}

/**
 * The same rows, with the same cells, since `load` may have kept them. True if the board differed.
 * @param {number[][]} board
 * @param {number[][]} rows
 * @param {number[][]} clean
 */
function putBack(board, rows, clean) {
    let changed = board.length !== rows.length;
    if (changed) board.length = rows.length;
    rows.forEach((row, index) => {
        const cells = clean[index];
        if (board[index] === row && row.length === cells.length && cells.every((cell, col) => row[col] === cell)) return;
        board[index] = row;
        if (row.length !== cells.length) row.length = cells.length;
        cells.forEach((cell, col) => (row[col] = cell));
        changed = true;
    });
    return changed;
}

/** @returns {Generator<string>} */
function* readRequests() {
    const chunk = Buffer.alloc(1 << 16);
    let rest = "";
    for (let size; (size = readSync(3, chunk)) > 0; ) {
        const lines = chunk.toString("latin1", 0, size).split("\n");
        lines[0] = rest + lines[0];
        rest = lines.pop() ?? "";
        yield* lines;
    }
}

/** @param {string} line */
function reply(line) {
    writeSync(4, line + "\n");
}

async function serve() {
    const { linked, load } = await findFunctions();
    /** @type {number[][]} */
    let board = [];
    let rows = board;
    let clean = board;
    const ending = () => (putBack(board, rows, clean) ? " changed" : "");

    /** @param {Int32Array} numbers */
    async function show(numbers) {
        const [height, width] = numbers;
        board = [];
        for (let row = 0; row < height; row++) {
            board.push([...numbers.subarray(2 + row * width, 2 + (row + 1) * width)]);
        }
        await load(board);
        rows = board.slice();
        clean = board.map((row) => row.slice());
        return "ok";
    }

    /** @param {Int32Array} numbers */
    function ask(numbers) {
        const answers = new Uint8Array(numbers[0]);
        const pairs = numbers.subarray(1);
        const start = process.hrtime.bigint();
        askAll(linked, board, pairs, answers);
        const took = process.hrtime.bigint() - start;
        return [took, ...answers].join(" ") + ending();
    }

    /** @param {Int32Array} numbers */
    function tell(numbers) {
        const value = linked(board, numbers[1], numbers[2], numbers[3], numbers[4]);
        return `=${inspect(value).replace(/\s+/g, " ")}\n0 ${value ? 1 : 0}${ending()}`;
    }

    reply("ready");
    let failed = false;
    for (const line of readRequests()) {
        if (failed) {
            failed = line !== "resume";
            if (!failed) reply("ok");
            continue;
        }
        const words = line.split(" ");
        const numbers = new Int32Array(words.length - 1);
        for (let i = 0; i < numbers.length; i++) numbers[i] = Number(words[i + 1]);
        try {
            reply(words[0] === "board" ? await show(numbers) : words[0] === "value" ? tell(numbers) : ask(numbers));
        } catch (error) {
            reply("error " + describe(error));
            failed = true;
        }
    }
}

/**
 * One line: the exception, and the last place in the user's code that it passed.
 * @param {unknown} error
 */
function describe(error) {
    if (error instanceof Unfit) return error.message;
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    const place = [...stack.matchAll(/(?:^|\(|at )((?:file:)?\/.*?):(\d+)(?::\d+\)?)?$/gm)]
        .filter(([, file]) => file !== import.meta.url)
        .map(([, file, line]) => [file.startsWith("file:") ? fileURLToPath(file) : file, line])
        .map(([file, line]) => ` (${basename(file)}:${line})`)[0];
    return String(error).replace(/\s+/g, " ") + (place ?? "");
}

try {
    await serve();
} catch (error) {
    reply("error " + describe(error));
}
process.exit(); // The user's timers would keep it alive.
