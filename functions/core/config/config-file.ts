import { readFileSync, statSync } from "node:fs";
import { decodeText, NOT_UTF8 } from "../text.ts";
import { BadConfig, type Config, parseConfig } from "./config.ts";
import { parseJsonWithComments } from "./json-with-comments.ts";

const MAX_CONFIG_BYTES = 65_536;

/** Reads the file that `croupier serve` and the CDK app share. Without one, every setting has its default. */
export function readConfig(path: string | undefined): Config {
  if (path === undefined) return parseConfig({});
  try {
    if (statSync(path).size > MAX_CONFIG_BYTES) throw new BadConfig(`it is over ${MAX_CONFIG_BYTES} bytes`);
    const text = decodeText(readFileSync(path));
    if (text === null) throw new BadConfig(NOT_UTF8);
    return parseConfig(parseJsonWithComments(text));
  } catch (error) {
    throw new BadConfig(`Cannot use the config ${path}: ${(error as Error).message}`);
  }
}
