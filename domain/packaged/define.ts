import * as z from "zod";
import { MAX_AMOUNT, stakeSize } from "../money.ts";
import type { Values } from "./fields.ts";
import { GAME_ID } from "./ids.ts";
import { type AnyRules, type GameDefinition, type Rules, stakesOf, versionsOf } from "./rules.ts";

const MAX_CHOICES = 256;
const MAX_ACTIONS = 16;
/** The books keep a game's sums under its id, beside these. */
const BOOKKEEPING = ["versions", "players", "cashier", "platform"];

/** A name that stands beside the server's own, in a path, a request or the books. */
const name = (pattern: RegExp, form: string, ...taken: string[]) =>
  z
    .string()
    .regex(pattern, `must be ${form}`)
    .refine((text) => !taken.includes(text) && !(text in Object.prototype), "is taken, so choose another name");
const word = (...taken: string[]) => name(/^[a-z][a-zA-Z0-9]{0,31}$/, "up to 32 letters and digits", ...taken);
const shownText = z.string().regex(/^\P{Cc}{1,60}$/u, "must be one line of up to 60 characters");
const aFunction = z.custom((value) => typeof value === "function", "must be a function");

const listOf = (value: z.ZodType) => z.array(value).min(1).max(MAX_CHOICES);
const [texts, numbers] = [listOf(z.string().max(64)), listOf(z.number())];
const range = z
  .strictObject({ min: z.int(), max: z.int(), of: z.union([texts, numbers]).optional() })
  .refine(({ min, max, of }) => min <= max && (!of || (min >= 0 && max <= of.length)));
const fields = z.record(
  word("stake", "freeRound", "clientSeed", "commitment", "turn", "currency"),
  z.union([texts, numbers, listOf(z.boolean()), range], "must be a list of values, {min, max} or {min, max, of}"),
);

const action = z.strictObject({
  label: shownText.optional(),
  fields: fields.optional(),
  allowed: aFunction.optional(),
  cost: aFunction.optional(),
  refusal: aFunction.optional(),
  play: aFunction,
});

const gameId = name(
  GAME_ID,
  "up to 32 small letters, digits and single hyphens, starting with a letter",
  ...BOOKKEEPING,
);
export const faultOfId = (id: string): string | undefined => gameId.safeParse(id).error?.issues[0]?.message;

const rulesSchema = z.strictObject({
  id: gameId,
  name: shownText,
  description: z.string().max(5000).optional(),
  version: name(/^[\w.-]{1,32}$/, "up to 32 letters, digits, dots and hyphens"),
  earlier: z.array(z.custom(isGameDefinition, "must be made with defineGame")).optional(),
  package: name(/^[@\w./-]{1,214}$/, "an npm package's name").optional(),
  page: z.string().min(1).optional(),
  return: z.number().positive(),
  variance: z.number().positive().optional(),
  maxPayout: z.number().positive(),
  maxStaked: z.int().min(1).max(1000).optional(),
  stakes: z.strictObject({ min: stakeSize, max: stakeSize, step: stakeSize }).partial().optional(),
  bet: fields.optional(),
  start: aFunction,
  hidden: z.array(z.string()).optional(),
  actions: z.record(word("bet", "advise"), action).optional(),
  payout: aFunction,
  view: aFunction,
  strategy: aFunction.optional(),
  bestBet: z.record(z.string(), z.unknown()).optional(),
});

export function isGameDefinition(value: unknown): value is GameDefinition {
  return typeof (value as Partial<GameDefinition> | null | undefined)?.rules?.start === "function";
}

/** Why these opening stakes do not suit the rules, if they do not. */
export function faultOfStakes(rules: AnyRules, { min, max }: { min: number; max: number }): string | undefined {
  const { step } = stakesOf(rules);
  if (min > max) return "min must not be over max";
  if (min % step !== 0 || max % step !== 0) return `min and max must be multiples of ${step}`;
  if (max * rules.maxPayout > MAX_AMOUNT) return `max could win over ${MAX_AMOUNT}, which is all that a wallet takes`;
}

function faultsOf(rules: AnyRules): string[] {
  const parsed = rulesSchema.safeParse(rules);
  if (!parsed.success) {
    return parsed.error.issues.map((issue) => {
      const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
      return [issue.path.join("."), message].filter(Boolean).join(": ");
    });
  }
  const all = versionsOf({ rules });
  const actions = Object.values(rules.actions ?? {});
  const stakes = faultOfStakes(rules, stakesOf(rules));
  return [
    stakes && `stakes: ${stakes}`,
    rules.return >= rules.maxPayout && "return: must be under maxPayout. Give it as a fraction, such as 0.97",
    actions.length > MAX_ACTIONS && `actions: must be at most ${MAX_ACTIONS}`,
    actions.some(({ fields }) => fields) && !rules.strategy && "strategy: must be given, since an action has fields",
    all.some(({ id }) => id !== rules.id) && "earlier: must have the same id",
    new Set(all.map(({ version }) => version)).size < all.length && "earlier: must each have a version of their own",
  ].filter((fault) => typeof fault === "string");
}

/** Makes a game of its rules. It throws if they are not well formed, and names each fault. */
export function defineGame<State extends object, View extends object, const Bet = unknown, const Actions = unknown>(
  rules: Rules<State, View, Bet, Actions>,
): GameDefinition<View, Values<Bet>, { [Name in keyof Actions]: Values<Actions[Name]> }> {
  const faults = faultsOf(rules as unknown as AnyRules);
  if (faults.length > 0) throw new TypeError(`defineGame: ${faults.join("; ")}`);
  return { rules: rules as unknown as AnyRules };
}
