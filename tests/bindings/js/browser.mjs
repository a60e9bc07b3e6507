// The package in Chromium, alone and through Vite, and the example page. Servers are on loopback.
// With SCREENSHOTS=folder, the page's tests leave pictures there.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import test, { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import * as vite from "vite";

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const files = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    const body = await readFile(`.${path}`).catch(() => null);
    response.writeHead(body ? 200 : 204, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" }).end(body);
});
await once(files.listen(0, "127.0.0.1"), "listening");
const urlOf = (server, path = "") => `http://127.0.0.1:${server.address().port}/${path}`;
after(() => Promise.all([browser.close(), files.close()]));

const DESKTOP = { viewport: { width: 1100, height: 700 } };
const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };
const pages = new Map([[DESKTOP, await browser.newPage(DESKTOP)], [PHONE, await browser.newPage(PHONE)]]);

/** Goes to an address, and keeps what the page logs. An error in it fails the test. */
async function open(context, url, device = DESKTOP, reducedMotion = "reduce") {
    const page = pages.get(device), logged = [], errors = [];
    page.setDefaultTimeout(60000);
    page.on("console", (message) => (message.type() === "error" ? errors : message.type() === "log" ? logged : []).push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    context.after(async () => {
        await page.goto("about:blank");
        page.removeAllListeners("console").removeAllListeners("pageerror");
        assert.deepEqual(errors, []);
    });
    await page.setViewportSize(device.viewport);
    await page.emulateMedia({ reducedMotion });
    await page.goto(url);
    return { page, logged };
}

async function runsTheExample(context, url) {
    const { page, logged } = await open(context, url);
    await page.waitForFunction(() => document.title === "done");
    assert.equal(logged.join("\n"), readFileSync("expected.txt", "utf8").trim());
}

writeFileSync("main.js", `${readFileSync("main.js", "utf8")}\ndocument.title = "done";\n`);
writeFileSync("index.html", '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>');
const onLoopback = { host: "127.0.0.1", port: 0 };

test("a page with no bundler", (context) => runsTheExample(context, urlOf(files, "plain.html")));

test("Vite's dev server", async (context) => {
    const server = await (await vite.createServer({ logLevel: "error", server: onLoopback })).listen();
    await runsTheExample(context, urlOf(server.httpServer)).finally(() => context.after(() => server.close()));
});

test("a Vite build", async (context) => {
    const warnings = [];
    await vite.build({ customLogger: { ...vite.createLogger("error"), warn: (text) => warnings.push(text) } });
    assert.deepEqual(warnings, []);
    const server = await vite.preview({ logLevel: "error", preview: onLoopback });
    await runsTheExample(context, urlOf(server.httpServer)).finally(() => context.after(() => server.close()));
});

// ---- The example page ----

const tiles = (page, selector = ":not(:empty)") => page.$$eval(`#tiles ${selector}`, (all) => all.map((tile) => {
    const { x, y, width, height } = tile.getBoundingClientRect();
    return { id: tile.id, face: tile.textContent, x: x + width / 2, y: y + height / 2, width, label: tile.ariaLabel };
}));
const faces = async (page) => (await tiles(page)).map(({ id, face }) => id + face);
const picture = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
const press = (page, { x, y }) => page.mouse.click(x, y);
const says = async (page, words) => assert.match(await page.textContent("#status"), words);
const runTimer = (page) => page.evaluate(() => window.runTimer());

/** A link stays on show until the test lets its timer run. */
async function openGame(context, query, ...settings) {
    const { page } = await open(context, urlOf(files, `demo.html?${query}`), ...settings);
    await page.evaluate(() => (window.setTimeout = (action) => void (window.runTimer = action)));
    return page;
}

async function hinted(page) {
    await page.$eval("#hint", (button) => button.click());
    return tiles(page, ".hinted");
}

/** Presses the hinted pair with a mouse or a finger, and checks the ends of its line. */
async function playOne(page, tap = press) {
    const pair = await hinted(page);
    for (const tile of pair) await tap(page, tile);
    const line = await page.$eval("#link", (link) => Array.from(link.points, (point) => {
        const { x, y } = point.matrixTransform(link.getScreenCTM());
        return { x, y };
    }));
    for (const [i, end] of [line[0], line.at(-1)].entries()) assert.ok(Math.hypot(end.x - pair[i].x, end.y - pair[i].y) < 2);
    return pair;
}

/** Plays by the hints inside the page, which is quick, until so many tiles are left. */
const playDownTo = (page, left) => page.evaluate((count) => {
    for (let turn = 0; turn < 99 && document.querySelectorAll("#tiles :not(:empty)").length > count; turn++) {
        document.getElementById("hint").click();
        for (const tile of document.querySelectorAll(".hinted")) tile.click();
        window.runTimer();
    }
}, left);

test("a game is won with the mouse and with a finger, and tiles fall only with gravity", async (context) => {
    const touch = (page, { x, y }) => page.touchscreen.tap(x, y);
    for (const [name, gravity, options, tap] of [["desktop", 0, DESKTOP], ["phone", 0, PHONE, touch], ["gravity", 1, PHONE, touch]]) {
        const page = await openGame(context, `seed=7&gravity=${gravity}`, options);
        await picture(page, `${name}-start`);
        await playDownTo(page, 60);
        const before = await tiles(page);
        for (let move = 0; move < 4; move++) {
            await playOne(page, tap);
            await picture(page, `${name}-link`);
            await runTimer(page);
        }
        const after = await tiles(page), moved = after.filter((tile) => !before.some((old) => old.label === tile.label));
        assert.deepEqual([after.length, moved.length > 0], [52, gravity === 1]);
        for (const tile of moved) assert.ok(before.some((old) => old.face === tile.face && old.x === tile.x && old.y < tile.y));
        for (let move = 0; move < 4; move++) await page.click("#undo");
        assert.deepEqual(await tiles(page), before);
        await playDownTo(page, 0);
        await says(page, /^You have won!$/);
    }
});

test("one seed is one game, and it fits every screen", async (context) => {
    for (const gravity of [0, 1]) {
        const page = await openGame(context, `seed=7&gravity=${gravity}`), wide = await faces(page);
        for (const [width, height] of [[360, 680], [320, 568], [720, 340], [844, 300], [568, 320]]) {
            await page.setViewportSize({ width, height });
            await page.evaluate(() => new Promise(requestAnimationFrame));
            await picture(page, `${width}x${height}-gravity-${gravity}`);
            const boxes = await page.$$eval("button, label, #status", (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
            assert.deepEqual(boxes.filter((box) => box.top < 0 || box.left < 0 || box.bottom > height || box.right > width || box.width < 24).slice(0, 1), [], `${width}x${height}`);
        }
        assert.deepEqual(await faces(await openGame(context, `seed=7&gravity=${gravity}`, PHONE)), wide);
    }
});

test("the address names the game, and a bad one gets a message", async (context) => {
    const page = await openGame(context, "seed=abc"), first = await faces(page);
    await says(page, /^A seed must have/);
    await page.check("#gravity");
    await page.click("#deal");
    const dealt = await faces(page);
    assert.notDeepEqual(dealt, first);
    assert.match(page.url(), /\?seed=\d+&gravity=1$/);
    await page.reload();
    assert.deepEqual([await faces(page), await page.isChecked("#gravity")], [dealt, true]);
    await page.goto(urlOf(files, "demo.html?seed=7&gravity=yes"));
    await says(page, /^Gravity must be/);
});

test("Undo brings back the game that Gravity or Deal ended", async (context) => {
    const page = await openGame(context, "seed=7");
    await playDownTo(page, 80);
    const state = async () => [await faces(page), page.url(), await page.isChecked("#gravity")], before = await state();
    for (const id of ["#gravity", "#deal"]) {
        await page.click(id);
        await says(page, /Undo brings back/);
        assert.notDeepEqual(await state(), before);
        await page.click("#undo");
        assert.deepEqual(await state(), before);
    }
    await page.click("#undo");
    assert.equal((await tiles(page)).length, 82);
});

test("a click counts if the last pair goes before it, or while the button is down", async (context) => {
    const page = await openGame(context, "seed=7&gravity=1", DESKTOP, "no-preference");
    for (const early of [false, true]) {
        await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
        const pair = await playOne(page);
        const above = (await tiles(page)).find((tile) => tile.face !== pair[0].face && pair.some((end) => end.x === tile.x && end.y > tile.y));
        await page.mouse.move(above.x, above.y);
        if (early) await page.$eval("#tiles", () => (window.runTimer(), document.getAnimations().forEach((animation) => (animation.pause(), (animation.currentTime = 0)))));
        await page.mouse.down();
        await runTimer(page);
        await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
        await page.mouse.up();
        const picked = await tiles(page, "[aria-pressed=true]");
        assert.deepEqual(picked.map((tile) => [tile.face, tile.x, tile.y > above.y]), [[above.face, above.x, true]]);
    }
});

test("the keyboard plays, on a turned board too, and keeps its place", async (context) => {
    for (const options of [DESKTOP, PHONE]) {
        const page = await openGame(context, "seed=7", options), here = async () => (await tiles(page, ":focus"))[0];
        await page.focus("#gravity");
        await page.keyboard.press("Tab");
        await page.keyboard.press("ArrowUp");
        assert.match((await here()).label, /^\p{Emoji}, row 1, column 1$/u);
        const pair = await hinted(page);
        for (const [tile, key] of [[pair[0], "Enter"], [pair[1], "Space"]]) {
            const [[row, col], [toRow, toCol]] = [await here(), tile].map(({ label }) => label.match(/\d+/g).map(Number));
            for (let n = Math.abs(toRow - row); n > 0; n--) await page.keyboard.press(toRow > row ? "ArrowDown" : "ArrowUp");
            for (let n = Math.abs(toCol - col); n > 0; n--) await page.keyboard.press(toCol > col ? "ArrowRight" : "ArrowLeft");
            await page.keyboard.press(key);
            assert.deepEqual([await here(), await page.getAttribute(":focus", "aria-pressed")], [tile, "true"]);
            assert.match(tile.label, /, hinted$/);
        }
        await runTimer(page);
        await picture(page, `keyboard-${options.viewport.width}`);
        const left = await here();
        assert.deepEqual([left.id, left.label.split(",")[0]], [pair[1].id, "empty"]);
        await page.keyboard.press("Shift+Tab");
        assert.equal(await page.getAttribute(":focus", "id"), "gravity");
        await page.keyboard.press("Tab");
        await page.keyboard.press("ArrowDown");
        const below = await here();
        assert.deepEqual([below.x, below.y > left.y], [left.x, true]);
    }
});

test("a hint stays until its move, and a pair that does not link gets the reason", async (context) => {
    const page = await openGame(context, "seed=7"), all = await tiles(page), pair = await hinted(page);
    await press(page, pair[0]);
    assert.deepEqual(await tiles(page, ".hinted"), pair);
    await picture(page, "hint");
    const inner = all.find((tile) => tile.id === "tile-2-5" && tile.face !== pair[0].face);
    await press(page, inner);
    await says(page, /not equal/);
    await press(page, all.find((tile) => tile.face === inner.face && Math.hypot(tile.x - inner.x, tile.y - inner.y) > 2 * tile.width));
    await says(page, /^No line/);
    for (const tile of pair) await press(page, tile);
    await runTimer(page);
    assert.deepEqual([await tiles(page, ".hinted"), (await tiles(page)).length], [[], 82]);
});

test("the page opens from a file, shuffles, and takes a pair away by itself", async (context) => {
    const { page } = await open(context, `${pathToFileURL("demo.html")}?seed=7`);
    const kinds = async () => (await tiles(page)).map((tile) => tile.face), before = await kinds();
    await page.click("#shuffle");
    assert.notDeepEqual(await kinds(), before);
    assert.deepEqual((await kinds()).sort(), before.sort());
    for (const tile of await hinted(page)) await press(page, tile);
    await page.waitForFunction((left) => document.querySelectorAll("#tiles :not(:empty)").length === left, before.length - 2);
});
