// Runs a game's bundled code. The same text runs under `croupier serve` and on Lambda.
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { isGameDefinition } from "../../domain/packaged/define.ts";
import * as gameKit from "../../domain/packaged/index.ts";
import type { GameDefinition } from "../../domain/packaged/rules.ts";

export const GAME_KIT = "croupier-rgs/game";

export interface PackageCode {
  /** From its package.json, if it has one. */
  name: string | undefined;
  /** Its main file with all that it imports but `croupier-rgs/game`, as one CommonJS module. */
  code: string;
}

export function definitionOf({ name, code }: PackageCode, filename: string): GameDefinition {
  const module = { exports: {} as { default?: unknown } };
  const provide = (id: string): unknown => (id === GAME_KIT ? gameKit : createRequire(import.meta.url)(id));
  const run = compileFunction(`"use strict";${code}`, ["module", "exports", "require"], { filename });
  run(module, module.exports, provide);
  const game = module.exports.default;
  if (!isGameDefinition(game)) throw new TypeError("its default export must be made with defineGame");
  return { rules: { package: name, ...game.rules } };
}
