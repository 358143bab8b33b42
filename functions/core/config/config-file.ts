import { readFileSync, statSync } from "node:fs";
import { decodeText, NOT_UTF8 } from "../text.ts";
import { BadConfig } from "./config.ts";
import { parseJsonWithComments } from "./json-with-comments.ts";

const MAX_CONFIG_BYTES = 65_536;

export function readConfigFile<Parsed>(path: string, parse: (json: unknown) => Parsed): Parsed {
  try {
    if (statSync(path).size > MAX_CONFIG_BYTES) throw new BadConfig(`it is over ${MAX_CONFIG_BYTES} bytes`);
    const text = decodeText(readFileSync(path));
    if (text === null) throw new BadConfig(NOT_UTF8);
    return parse(parseJsonWithComments(text));
  } catch (error) {
    throw new BadConfig(`Cannot use the config ${path}: ${(error as Error).message}`);
  }
}
