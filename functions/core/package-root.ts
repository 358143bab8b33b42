import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * A path in this package, whether the code runs from its source or from dist/. Node finds the package by the `imports`
 * of its package.json. A Lambda's bundle is in no package, and must not call this.
 */
export const inPackage = (path = ""): string =>
  join(dirname(createRequire(import.meta.url).resolve("#package.json")), path);
