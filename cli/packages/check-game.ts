import { randomBytes } from "node:crypto";
import { type Check, verdictOf } from "../../domain/audit/verify.ts";
import { versionsOf } from "../../domain/packaged/rules.ts";
import { BadConfig } from "../../functions/core/config/config.ts";
import { checkLines, print } from "../output/print.ts";
import { checkReturn, checkRules } from "./check-rules.ts";
import { packageAt } from "./load.ts";

interface Options {
  rounds: number;
  seed?: string;
  json?: boolean;
}

export async function checkGame(
  path: string,
  { rounds, seed = randomBytes(8).toString("hex"), json }: Options,
): Promise<void> {
  const game = packageAt(path);
  const { rules } = game.definition;
  const checks: Check[] = versionsOf(game.definition).flatMap((version) => checkRules(version, seed));
  if (verdictOf(checks).ok) checks.push(await checkReturn(rules, seed, rounds));
  if (verdictOf(checks).ok) {
    const { checkOnServer } = await import("./check-server.ts");
    const unserved = (error: Error): Check[] => {
      if (error instanceof BadConfig) return [{ name: "config", ok: false, detail: error.message }];
      throw error;
    };
    checks.push(...(await checkOnServer(game, seed).catch(unserved)));
  }
  const fault = checks.find(({ ok }) => !ok);
  print(json, { game: rules.id, rulesVersion: rules.version, seed, ...verdictOf(checks) }, () => [
    fault ? `FAULT: ${fault.detail}` : `No fault found in ${rules.id} ${rules.version}.`,
    ...checkLines(checks),
    ...(fault ? [`Repeat with --seed ${seed}`] : []),
  ]);
  if (fault) process.exitCode = 1;
}
