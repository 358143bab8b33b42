import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { Random } from "../fairness/random.ts";
import { type Refusal, refuse, refuseField } from "../refusal.ts";
import { type AnyValues, type Fields, valuesSchema } from "./fields.ts";
import type { AnyAction, AnyRules } from "./rules.ts";

/** Each of a round's commits holds a view, and the verifier must still take the longest round. */
const MAX_VIEW = { bytes: 4096, values: 300, depth: 8 };
/** For a player, and again for the clock that plays an abandoned round out. Every command replays its round. */
export const MAX_TURNS = 200;

export interface Bet {
  stake: number;
  fields: AnyValues;
}

export interface Move {
  action: string;
  fields: AnyValues;
}

export interface Offer {
  action: string;
  cost: number;
}

/** A package's rules have thrown, or broken a promise. The command fails, and nothing is written. */
export class GameFault extends Error {
  override name = "GameFault";

  constructor(
    { id, version }: AnyRules,
    readonly fault: string,
    cause?: unknown,
  ) {
    super(`${id} ${version}: ${fault}`, { cause });
  }
}

const isAmount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const isRecord = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Promise);
const partsOf = (value: unknown): unknown[] =>
  typeof value === "object" && value !== null ? Object.values(value) : [];
const depthOf = (value: unknown): number => Math.max(0, ...partsOf(value).map((part) => 1 + depthOf(part)));
const countOf = (value: unknown): number => partsOf(value).reduce((sum: number, part) => sum + 1 + countOf(part), 0);
const quoted = (value: unknown): string => (typeof value === "string" ? JSON.stringify(value) : String(value));

export function checkValues(fields: Fields | undefined, values: unknown): Refusal | null {
  const issue = valuesSchema(fields).safeParse(values).error?.issues[0];
  return issue ? refuseField(issue.path.join(".") || "fields", issue.message) : null;
}

/**
 * One round under a package's rules. This is the only code that calls them, and it checks all that they return. Their
 * state is never stored, so nothing hidden is: each command runs the round again from its seeds.
 */
export class Run {
  staked: number;
  /** Null while the round goes on. */
  paid: number | null = null;
  offers: Offer[] = [];
  state: object = {};
  private viewText = "";

  constructor(
    readonly rules: AnyRules,
    private readonly bet: Bet,
    private readonly random: Random,
  ) {
    this.staked = bet.stake;
    this.step("start", () => rules.start({ stake: bet.stake, fields: structuredClone(bet.fields), random }));
  }

  get view(): Record<string, unknown> {
    return JSON.parse(this.viewText);
  }

  /** Why the player cannot make this move now, if they cannot. */
  check({ action, fields }: Move): Refusal | null {
    if (!this.offers.some((offer) => offer.action === action)) {
      const choices = this.offers.map((offer) => offer.action).join(", ");
      return refuse("wrong-phase", `"${action}" is not on offer now. Choose from: ${choices || "none"}.`);
    }
    const own = this.actionNamed(action);
    const wrong = checkValues(own.fields, fields);
    if (wrong) return wrong;
    const reason = this.call(`${action}.refusal`, () => own.refusal?.(this.visible(), structuredClone(fields)));
    return reason ? refuse("wrong-phase", String(reason), { forPlayer: String(reason) }) : null;
  }

  /** Makes a move that `check` allows, and returns what it cost. */
  take({ action, fields }: Move): number {
    const cost = this.offers.find((offer) => offer.action === action)?.cost;
    if (cost === undefined) throw this.fault(`"${action}" is not on offer where a recorded round took it`);
    const turn = { random: this.random, fields: structuredClone(fields) };
    this.staked += cost;
    this.step(`${action}.play`, () => this.actionNamed(action).play(this.state, turn));
    return cost;
  }

  /** Plays to the end by the game's strategy, and returns the moves. */
  playOut({ onlyFree }: { onlyFree: boolean }): Move[] {
    const moves: Move[] = [];
    while (this.paid === null) {
      if (moves.length === MAX_TURNS)
        throw this.fault(`the round never ends: it is still open after ${MAX_TURNS} actions`);
      const names = this.offers.filter(({ cost }) => !onlyFree || cost === 0).map(({ action }) => action);
      const move = this.bestOf(names);
      this.take(move);
      moves.push(move);
    }
    return moves;
  }

  private bestOf(names: string[]): Move {
    const { strategy } = this.rules;
    const choice = strategy ? this.call("strategy", () => strategy(this.view, [...names])) : names[0];
    const move = typeof choice === "object" ? choice : { action: String(choice), fields: {} };
    const wrong = names.includes(move?.action) ? this.check(move)?.detail : `It was offered ${names.join(", ")}.`;
    if (wrong) throw this.fault(`strategy chose ${JSON.stringify(choice)}, which cannot be played. ${wrong}`);
    return { action: move.action, fields: structuredClone(move.fields) };
  }

  private step(name: string, next: () => object): void {
    const state = this.call(name, next);
    if (!isRecord(state))
      throw this.fault(`${name} must return the state, as an object, and returned ${quoted(state)}`);
    this.state = state;
    this.paid = this.checkedPayout();
    this.offers = this.paid === null ? this.checkedOffers() : [];
    this.viewText = this.checkedView();
  }

  private checkedPayout(): number | null {
    const paid = this.call("payout", () => this.rules.payout(this.state));
    if (paid === null) return null;
    if (!isAmount(paid))
      throw this.fault(`the payout is ${quoted(paid)}, and must be a whole number of minor units from 0, or null`);
    // Rounded up, since a product of fractions can come out a hair too low.
    if (paid > Math.ceil(this.rules.maxPayout * this.bet.stake))
      throw this.fault(`the payout is ${paid}, which is over maxPayout for a stake of ${this.bet.stake}`);
    return Math.abs(paid);
  }

  private checkedOffers(): Offer[] {
    const room = (this.rules.maxStaked ?? 1) * this.bet.stake - this.staked;
    const visible = this.visible();
    const offers = Object.entries(this.rules.actions ?? {}).flatMap(([action, own]) => {
      if (own.allowed && !this.call(`${action}.allowed`, () => own.allowed?.(visible))) return [];
      const cost = own.cost ? this.call(`${action}.cost`, () => own.cost?.(visible)) : 0;
      if (!isAmount(cost)) throw this.fault(`${action} costs ${quoted(cost)}, which is no whole number of minor units`);
      if (cost > room) throw this.fault(`${action} costs ${cost}, which takes the round over maxStaked`);
      return { action, cost };
    });
    // Neither the clock nor a player with an empty wallet can pay.
    if (!offers.some(({ cost }) => cost === 0))
      throw this.fault("the round never ends: payout returns null, and no free action is allowed");
    return offers;
  }

  private checkedView(): string {
    const over = this.paid !== null;
    const text = this.call("view", () => JSON.stringify(this.rules.view(over ? this.state : this.visible(), { over })));
    if (!text?.startsWith("{")) throw this.fault("view must return an object");
    const [view, { bytes, values, depth }] = [JSON.parse(text), MAX_VIEW];
    if (utf8ToBytes(text).length > bytes || countOf(view) > values || depthOf(view) > depth)
      throw this.fault(`a view may have ${values} values in ${bytes} bytes of JSON, nested ${depth} deep`);
    return text;
  }

  /** The state for rules whose results the player sees. Reading a hidden field fails the command, and so cannot leak. */
  private visible(): object {
    const state = { ...this.state };
    for (const name of this.rules.hidden ?? []) {
      const get = (): never => {
        throw new Error(`it would leak "${name}", which is hidden until the round is over`);
      };
      Object.defineProperty(state, name, { get, enumerable: true });
    }
    return state;
  }

  private actionNamed(name: string): AnyAction {
    return this.rules.actions?.[name] as AnyAction;
  }

  private call<Result>(name: string, rule: () => Result): Result {
    try {
      return rule();
    } catch (error) {
      throw this.fault(`${name} failed: ${error instanceof Error ? error.message : quoted(error)}`, error);
    }
  }

  private fault(fault: string, cause?: unknown): GameFault {
    return new GameFault(this.rules, fault, cause);
  }
}
