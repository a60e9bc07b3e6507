// Lets a .js file use import and export, whatever its package.json says, or without one.
import { readFileSync } from "node:fs";
import { URL } from "node:url";
import { compileFunction } from "node:vm";

/** @param {string} source */
export function isModuleSource(source) {
    try {
        compileFunction(source);
        return false;
    } catch {
        return /(^|;)\s*(import|export)\b/m.test(source);
    }
}

/** @type {import("node:module").LoadHook} */
export function load(url, context, nextLoad) {
    if (url.startsWith("file:") && new URL(url).pathname.endsWith(".js")) {
        const source = readFileSync(new URL(url), "utf8");
        if (isModuleSource(source)) return { format: "module", source, shortCircuit: true };
    }
    return nextLoad(url, context);
}
