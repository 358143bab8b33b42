// What the author of a game writes. docs/games/README.md goes through it.
import type { Random } from "../fairness/random.ts";
import type { Theory } from "../games/game.ts";
import type { AnyValues, Fields, Values } from "./fields.ts";

export interface Action<State, F = Fields> {
  /** For its button. The default is its name. */
  label?: string;
  fields?: F & Fields;
  /** Whether it is on offer. The default is yes. */
  allowed?(state: State): boolean;
  /** The further stake that it takes, in minor units. The default is none. */
  cost?(state: State): number;
  /** Tells the player why these values cannot be chosen now, or returns undefined if they can. */
  refusal?(state: State, fields: Values<F>): string | undefined;
  /** Returns the next state. It may change the one that it is given. */
  play(state: State, turn: { random: Random; fields: Values<F> }): State;
}

/** An action by its name, with the values of its fields if it has any. */
export type Choice<Name extends string = string> = Name | { action: Name; fields: AnyValues };

/** One version of a game. Every function must depend on nothing but its arguments. */
export interface Rules<State = object, View = object, Bet = Fields, Actions = Record<string, Fields>> {
  /** Small letters, digits and hyphens. It stands in routes and in the records, and never changes. */
  id: string;
  name: string;
  /** How to play, in plain text. */
  description?: string;
  /** Rounds name it, and are verified under it for ever. Any change of play, view or figures needs a new one. */
  version: string;
  /** The earlier versions, each made with `defineGame`. */
  earlier?: readonly GameDefinition[];
  /** The npm package that has the game, which evidence names. The default is the name in its package.json. */
  package?: string;
  /** The folder with its own page and lobby pictures, from the package's main file. All in it is public. */
  page?: string;

  /** One plus the player's average net result under `strategy`, in opening stakes. */
  return: number;
  /** Of that result. It lets the return monitor judge sooner. The default is the largest that the bounds allow. */
  variance?: number;
  /** The most that a round pays, in opening stakes. */
  maxPayout: number;
  /** The most that a round comes to stake, in opening stakes. The default is 1. */
  maxStaked?: number;
  /** Opening stakes in minor units, unless the config has others. Each is a multiple of `step`. */
  stakes?: { min?: number; max?: number; step?: number };

  /** What the player chooses with the bet, besides the stake. */
  bet?: Bet & Fields;
  start(round: { stake: number; random: Random; fields: Values<Bet> }): State;
  /** The state's fields that the player must not know yet. Until the round is over, only `play` and `payout` can read them. */
  hidden?: readonly string[];
  actions?: { [Name in keyof Actions]: Action<NoInfer<State>, Actions[Name]> };
  /** All that the player gets back, stakes included, in whole minor units. Null while the round goes on. */
  payout(state: NoInfer<State>): number | null;
  /** What the player sees, as JSON. */
  view(state: NoInfer<State>, round: { over: boolean }): View;

  /** The best of these actions. An abandoned round is played out with it, from the free ones. The default is the first. */
  strategy?(view: NoInfer<View>, actions: NoInfer<keyof Actions & string>[]): Choice<NoInfer<keyof Actions & string>>;
  /** The bet that `return` is for, where bets differ in that. */
  bestBet?: NoInfer<Values<Bet>>;
}

/** The rules with their types opened, as the server runs them. */
export interface AnyRules extends Omit<Rules, "start" | "actions" | "bestBet"> {
  start(round: { stake: number; random: Random; fields: AnyValues }): object;
  actions?: Readonly<Record<string, AnyAction>>;
  bestBet?: AnyValues;
}

export interface AnyAction extends Omit<Action<object>, "refusal" | "play"> {
  refusal?(state: object, fields: AnyValues): string | undefined;
  play(state: object, turn: { random: Random; fields: AnyValues }): object;
}

/** What `defineGame` makes, and a game's package exports. */
export interface GameDefinition<View = unknown, Bet = unknown, Actions = unknown> {
  readonly rules: AnyRules;
  /** Never set. It carries the game's types to the client and to `playRound`. */
  readonly types?: { view: View; bet: Bet; actions: Actions };
}

/** The current version first. */
export const versionsOf = ({ rules }: GameDefinition): AnyRules[] => [
  rules,
  ...(rules.earlier ?? []).flatMap(versionsOf),
];

export const rulesOf = (game: GameDefinition | undefined, version: string): AnyRules | undefined =>
  game && versionsOf(game).find((rules) => rules.version === version);

export interface Stakes {
  min: number;
  max: number;
  step: number;
}

export function stakesOf({ stakes = {} }: AnyRules): Stakes {
  const { step = 1, min = 10 * step, max = 1000 * min } = stakes;
  return { min, max, step };
}

/** The figures that the return monitor needs. A round records them, so that they outlast the package. */
export function theoryOf(rules: AnyRules): Theory {
  const [mean, most, least] = [rules.return, rules.maxPayout, 1 - (rules.maxStaked ?? 1)];
  return { return: mean, variance: rules.variance ?? (most - mean) * (mean - least), most, least };
}
