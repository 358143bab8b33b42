// Rounds with no server: for an author's tests, for `check-game`, and for the sample by which a version is known again.
import canonicalize from "canonicalize";
import { portableSha256 } from "../commit.ts";
import { type Random, seededRandom } from "../fairness/random.ts";
import { randomValues } from "./fields.ts";
import { type AnyRules, type Choice, type GameDefinition, stakesOf } from "./rules.ts";
import { type Bet, checkValues, GameFault, MAX_TURNS, type Move, Run } from "./run.ts";

/** The same draws for the same text. */
export const randomFrom = (seed: string): Random => seededRandom(portableSha256(seed), []);

export function randomBet(rules: AnyRules, player: Random, { min, max, step } = stakesOf(rules)): Bet {
  return { stake: step * player.int(min / step, max / step), fields: randomValues(rules.bet, player) };
}

/** So many tries find the one value in hundreds that is left to choose. */
const MAX_TRIES = 5000;

function randomMove(run: Run, player: Random): Move {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const { action } = player.pick(run.offers);
    const move = { action, fields: randomValues(run.rules.actions?.[action]?.fields, player) };
    if (!run.check(move)) return move;
  }
  throw new GameFault(run.rules, "the round never ends: every action on offer is refused");
}

/** Plays one round with any bet and any actions, the same for the same seed. Yields it after the bet and each action. */
export function* randomRound(rules: AnyRules, seed: string): Generator<Run> {
  const player = randomFrom(`${seed}/player`);
  const run = new Run(rules, randomBet(rules, player), randomFrom(seed));
  yield run;
  for (let turn = 0; run.paid === null; turn++) {
    if (turn < MAX_TURNS) run.take(randomMove(run, player));
    else run.playOut({ onlyFree: true });
    yield run;
  }
}

/** All that a round's record would hold of a step. */
export const recordOf = ({ view, offers, staked, paid }: Run): string =>
  canonicalize({ view, offers, staked, paid }) ?? "";

const SAMPLE = { parts: 50, roundsEach: 4 };

function sampleRound(rules: AnyRules, place: number): string {
  const { step } = stakesOf(rules);
  // The least and the most stake are no part of a version, since a config can change them too.
  const pinned = { ...rules, stakes: { step, min: step, max: 1000 * step } };
  const records: string[] = [];
  for (const run of randomRound(pinned, `sample/${place}`)) {
    // Every other round is abandoned, since the clock's choices are verified too.
    if (place % 2 === 1) records.push(recordOf(run), JSON.stringify(run.playOut({ onlyFree: true })));
    records.push(recordOf(run));
  }
  return records.join("\n");
}

/**
 * Short digests of some rounds, with "" for those that the rules fail in. Samples are stored, so nothing that goes into
 * one may ever change.
 */
export function sampleOf(rules: AnyRules): string[] {
  const { parts, roundsEach } = SAMPLE;
  return Array.from({ length: parts }, (_, part) => {
    try {
      const rounds = Array.from({ length: roundsEach }, (_, round) => sampleRound(rules, part * roundsEach + round));
      return portableSha256(rounds.join("\n")).slice(0, 4);
    } catch (error) {
      if (error instanceof GameFault) return "";
      throw error;
    }
  });
}

export interface TestRound<View, Actions> {
  view: View;
  /** Those on offer. */
  actions: (keyof Actions & string)[];
  staked: number;
  /** Null if the round is not over. */
  paid: number | null;
}

export interface TestPlay<Bet, Actions> {
  stake: number;
  fields?: Bet;
  actions?: readonly Choice<keyof Actions & string>[];
  /** Any text. The same one gives the same draws. */
  seed?: string;
  /** Replaces kinds of draw, to stack a deck or load a die. */
  random?: Partial<Random>;
}

/** For a game's own tests: makes a bet, takes these actions, and tells how the round then stands. */
export function playRound<View, Bet, Actions>(
  { rules }: GameDefinition<View, Bet, Actions>,
  { stake, fields, actions = [], seed = "", random }: TestPlay<Bet, Actions>,
): TestRound<View, Actions> {
  const bet = { stake, fields: { ...fields } };
  const wrong = checkValues(rules.bet, bet.fields);
  if (wrong) throw new RangeError(wrong.detail);
  const run = new Run(rules, bet, { ...randomFrom(seed), ...random });
  for (const choice of actions) {
    const move = typeof choice === "string" ? { action: choice, fields: {} } : choice;
    const refusal = run.check(move);
    if (refusal) throw new RangeError(refusal.detail);
    run.take(move);
  }
  const names = run.offers.map(({ action }) => action as keyof Actions & string);
  return { view: run.view as View, actions: names, staked: run.staked, paid: run.paid };
}
