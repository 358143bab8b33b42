// What `check-game` can find with the rules alone, which is fast enough for thousands of rounds.
import { runInNewContext } from "node:vm";
import { type Check, check } from "../../domain/audit/verify.ts";
import { reach } from "../../domain/books/monitor.ts";
import { randomValues } from "../../domain/packaged/fields.ts";
import { type AnyRules, stakesOf } from "../../domain/packaged/rules.ts";
import { checkValues, GameFault, Run } from "../../domain/packaged/run.ts";
import { randomFrom, randomRound, recordOf } from "../../domain/packaged/trial.ts";
import { grouped, percent } from "../output/format.ts";
import { repeatWithProgress } from "../output/progress.ts";

const ROUNDS = 1000;
const PATIENCE_MS = 5000;

/** Gives what a game's fault says, or else what `find` does. Only a VM can stop a rule that loops for ever. */
function faultIn(rules: AnyRules, find: () => string | null): string | null {
  try {
    return runInNewContext("find()", { find }, { timeout: PATIENCE_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      return `${rules.id} ${rules.version}: the round never ends: a rule ran for ${PATIENCE_MS / 1000} seconds`;
    if (error instanceof GameFault) return error.message;
    throw error;
  }
}

/** The first fault that `find` gives for any of the run's seeds. */
function inAnyRound(rules: AnyRules, seed: string, find: (seed: string) => string | null): string | null {
  for (let round = 0; round < ROUNDS; round++) {
    const fault = faultIn(rules, () => find(`${seed}/${round}`));
    if (fault) return fault;
  }
  return null;
}

const recordsOf = (rules: AnyRules, seed: string): string => Array.from(randomRound(rules, seed), recordOf).join();

/** Plays a round to its end, and again as far as each of its first turns, where the clock takes over. */
function playEveryWay(rules: AnyRules, seed: string): null {
  const turns = [...randomRound(rules, seed)].length - 1;
  for (let abandonAt = 0; abandonAt < Math.min(turns, 3); abandonAt++) {
    let turn = 0;
    for (const run of randomRound(rules, seed)) if (turn++ === abandonAt) run.playOut({ onlyFree: true });
  }
  return null;
}

function findChance(rules: AnyRules, seed: string): string | null {
  const [first, again] = [recordsOf(rules, seed), recordsOf(rules, seed)];
  if (first === again) return null;
  return `${rules.id} ${rules.version}: the same seeds gave two different rounds. Draw only from \`random\`, never from Math.random or the time, and keep nothing between rounds`;
}

/** A hidden value as a view could hold it: whole, or a list by its ends. */
const formsOf = (value: unknown): unknown[] => (Array.isArray(value) ? [value, value[0], value.at(-1)] : [value]);

function holds(view: unknown, text: string | undefined): boolean {
  if (JSON.stringify(view) === text) return true;
  return typeof view === "object" && view !== null && Object.values(view).some((part) => holds(part, text));
}

/**
 * A rule cannot read a hidden field, but the state may hold a copy of it. The same card can also be showing by chance,
 * so this looks for a value that is in its own round's view every time, and in another round's only now and then.
 */
function findCopy(rules: AnyRules, seed: string): string | null {
  const live: { view: unknown; state: Record<string, unknown> }[] = [];
  const fields = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    let turn = 0;
    for (const { state, view, paid } of randomRound(rules, `${seed}/${round}`)) {
      for (const name of Object.keys(state)) fields.add(name);
      if (turn++ === 0 && paid === null) live.push({ view, state: JSON.parse(JSON.stringify(state)) });
    }
  }
  for (const name of rules.hidden ?? []) {
    if (!fields.has(name)) return `hidden names "${name}", which the state never has`;
    for (const form of [0, 1, 2]) {
      const texts = live.map(({ state }) => JSON.stringify(formsOf(state[name])[form]));
      const share = (offset: number): number =>
        live.filter(({ view }, place) => holds(view, texts[(place + offset) % live.length])).length / live.length;
      if (live.length >= 100 && share(0) === 1 && share(1) < 0.9)
        return `the view leaks "${name}", which is hidden: it shows the same value in every round. Look for a copy in the state`;
    }
  }
  return null;
}

/** Stops at the first that fails, since each relies on those before it. */
export function checkRules(rules: AnyRules, seed: string): Check[] {
  const steps: [name: string, passed: string, find: () => string | null][] = [
    [
      "rules",
      `${grouped(ROUNDS)} rounds of ${rules.version}, played at random or abandoned, end and pay whole amounts within their bounds`,
      () => inAnyRound(rules, seed, (each) => playEveryWay(rules, each)),
    ],
    ["chance", "the same seeds give the same round", () => inAnyRound(rules, seed, (each) => findChance(rules, each))],
    ["secrets", "no view shows what is still hidden", () => findCopy(rules, seed)],
  ];
  const checks: Check[] = [];
  for (const step of steps) if (checks.every(({ ok }) => ok)) checks.push(check(...step));
  return checks;
}

/** Compares the stated return with that of `strategy`, at the highest stake, where rounding counts least. */
export async function checkReturn(rules: AnyRules, seed: string, rounds: number): Promise<Check> {
  const failure = (detail: string): Check => ({ name: "return", ok: false, detail });
  const wrongBet = rules.bestBet && checkValues(rules.bet, rules.bestBet);
  if (wrongBet) return failure(`bestBet cannot be played. ${wrongBet.detail}`);
  const stake = stakesOf(rules).max;
  let [played, sum, squares] = [0, 0, 0];
  try {
    await repeatWithProgress(rounds, "rounds", () => {
      const random = randomFrom(`${seed}/return/${played++}`);
      const run = new Run(rules, { stake, fields: rules.bestBet ?? randomValues(rules.bet, random) }, random);
      run.playOut({ onlyFree: false });
      const result = 1 + (Number(run.paid) - run.staked) / stake;
      [sum, squares] = [sum + result, squares + result ** 2];
    });
  } catch (error) {
    if (error instanceof GameFault) return failure(error.message);
    throw error;
  }
  const mean = sum / rounds;
  // A sample that has missed the top prize understates the variance, so one such prize is allowed for.
  const variance = Math.max(squares / rounds - mean ** 2, rules.variance ?? 0) + rules.maxPayout ** 2 / rounds;
  const margin = reach(variance * rounds, Math.max(rules.maxPayout, rules.maxStaked ?? 1)) / rounds;
  const measured = (squares / rounds - mean ** 2).toFixed(3);
  const found = `${grouped(rounds)} rounds of its strategy return ${percent(mean, 2)} ± ${percent(margin, 2)}, with a variance of ${measured}`;
  return Math.abs(mean - rules.return) <= margin
    ? { name: "return", ok: true, detail: `${found}, as the stated ${percent(rules.return, 2)} allows` }
    : failure(`the stated return of ${percent(rules.return, 2)} is wrong: ${found}`);
}
