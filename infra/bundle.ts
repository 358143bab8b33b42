import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";

/** The name of the file that `bundle` writes, as Lambda's handler setting wants it. */
export const HANDLER = "index.handler";
const INDEX = "index.mjs";

/** CommonJS dependencies call `require` for Node's own modules, and an ES module has none. */
export const REQUIRE = 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);';

const OPTIONS = {
  outExtension: { ".js": ".mjs" },
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node24",
  mainFields: ["module", "main"],
  logLevel: "warning",
} satisfies BuildOptions;

/**
 * Bundles a handler, AWS SDK included, into `<outdir>/index.mjs`. What it imports lazily goes into chunks of its own,
 * which a cold start does not read.
 *
 * esbuild cuts code wherever the lazy chunks need different parts of it, which leaves a cold start twenty files to
 * read. So each lazy chunk is made to import the whole handler, and a second pass joins those files into one.
 */
export function bundle(entry: string, outdir: string): void {
  const pieces = mkdtempSync(join(tmpdir(), "croupier-bundle-"));
  try {
    const { metafile } = buildSync({ ...OPTIONS, entryPoints: { index: entry }, outdir: pieces, metafile: true });
    for (const [path, { entryPoint }] of Object.entries(metafile.outputs)) {
      if (entryPoint && basename(path) !== INDEX) appendFileSync(join(pieces, basename(path)), `import "./${INDEX}";`);
    }
    buildSync({ ...OPTIONS, absWorkingDir: pieces, entryPoints: [INDEX], outdir, banner: { js: REQUIRE } });
  } finally {
    rmSync(pieces, { recursive: true });
  }
}
