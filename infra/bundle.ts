import { buildSync } from "esbuild";

/** The name of the file that `bundle` writes, as Lambda's handler setting wants it. */
export const HANDLER = "index.handler";

/** CommonJS dependencies call `require` for Node's own modules, and an ES module has none. */
const REQUIRE = 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);';

/**
 * Bundles a handler, AWS SDK included, into `<outdir>/index.mjs`. What it imports lazily goes into chunks of its own,
 * which a cold start does not read.
 */
export function bundle(entry: string, outdir: string): void {
  buildSync({
    entryPoints: { index: entry },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node24",
    mainFields: ["module", "main"],
    banner: { js: REQUIRE },
    logLevel: "warning",
  });
}
