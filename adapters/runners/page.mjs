// Enough of a browser for a game's script to load. `window` is real; all else does nothing.

const NAMES = ["document", "navigator", "location", "screen", "history", "localStorage", "sessionStorage", "alert",
    "confirm", "prompt", "addEventListener", "removeEventListener", "requestAnimationFrame", "cancelAnimationFrame",
    "getComputedStyle", "matchMedia", "Image", "Audio", "AudioContext", "XMLHttpRequest", "$", "jQuery"];

/** @type {Record<PropertyKey, unknown>} */
const FIXED = {
    [Symbol.toPrimitive]: () => 0,
    [Symbol.iterator]: () => [].values(),
    then: undefined,
    // So that a loop over a node's children ends.
    firstChild: null,
    lastChild: null,
    nextSibling: null,
    hasChildNodes: () => false,
};

/** @type {object} It can be read, written, called and constructed, and always gives itself. */
const inert = new Proxy(function () {}, {
    get: (_, key) => (Object.keys(FIXED).includes(String(key)) || typeof key === "symbol" ? FIXED[key] : inert),
    set: () => true,
    apply: () => inert,
    construct: () => inert,
});

/** @param {unknown} error */
export function wantsPage(error) {
    return error instanceof ReferenceError && ["window", "self", ...NAMES].includes(error.message.split(" ")[0]);
}

export function actAsPage() {
    Object.assign(globalThis, { window: globalThis, self: globalThis });
    for (const name of NAMES) if (!(name in globalThis)) Reflect.set(globalThis, name, inert);
}
