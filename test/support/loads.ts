const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
const HOOK = `
  import { writeSync } from "node:fs";
  export function load(url, context, next) {
    writeSync(2, "loading " + url + "\\n");
    return next(url, context);
  }`;
const REGISTER = `(await import("node:module")).register(${JSON.stringify(asModule(HOOK))});`;

/** In this environment a Node process names each module that it loads, on standard error. */
export const LIST_LOADS = { NODE_OPTIONS: `--import="${asModule(REGISTER)}"` };

export const filesIn = (stderr) => stderr.match(/(?<=^loading file:).*/gm) ?? [];
