import type { ResponseConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import { LIMIT_KINDS } from "../../../domain/account/protection/events.ts";
import { PERIODS } from "../../../domain/account/protection/periods.ts";
import type { RefusalCode } from "../../../domain/refusal.ts";
import { STATUSES } from "../../core/http/problem.ts";
import type { Route } from "../../core/http/route.ts";

export const MEANINGS: Readonly<Record<RefusalCode | "internal-error", string>> = {
  "invalid-request": "A field is missing, unknown or wrong. `errors` names each one",
  unauthenticated: "The token or signature is missing or wrong, or the token is of the other kind",
  "token-expired": "The session has ended. Get a new token",
  forbidden: "The token does not allow this, the operator has turned it off, or the casino refuses the bet",
  "not-found": "There is no such thing, or it is another player's",
  "wrong-phase": "It is too early or too late for this. Read the present state",
  "not-your-turn": "Another seat is to act",
  "timed-out": "The clock ran out, and the system took this decision",
  "round-in-progress": "The cards are out, so the bet cannot change",
  "no-free-round": "The grant has no round to play now, in this game",
  "no-bet": "There is no bet to deal, double or take back",
  "no-previous-bet": "The player has no dealt round to repeat at this table",
  "not-seated": "Join the table first",
  "already-seated": "The player has a seat at this table",
  "seat-taken": "Choose another seat, or name none",
  "table-full": "No seat is free",
  "commitment-changed": "The round would use another server seed. Read `commitment`, and choose a new client seed",
  "already-voided": "A round can be voided only once",
  "round-changed": "The round is no longer at the `version` that was seen",
  "game-disabled": "Staff have switched the game off. Open rounds can finish",
  "seed-withheld": "The player has just withheld a seed, and gets no seat until `retryAfterSeconds` have passed",
  "table-closed": "Staff have closed the table",
  "set-in-config": "The config file names this platform, so it is changed there",
  "settings-changed": "The platform's settings are no longer at the `version` that was read",
  "payload-too-large": "The body is over 16 KiB",
  "insufficient-funds": "There is too little money for this",
  "above-maximum": "The bet is over the table's limit, or the wallet would hold over 10^12",
  "currency-mismatch": "The table plays in another currency, or this currency is not open to the player",
  "limit-reached": "A limit on deposits, losses or wagers would be passed",
  excluded: "The player is excluded",
  suspended: "Staff have suspended the player",
  "platform-wallet": "A casino keeps this player's money, or a launch names a player whose money Croupier keeps",
  "too-fast": "The last round started too recently",
  "too-many-changes": "The bet or the held cards have changed as often as the rules allow",
  "idempotency-key-reused": "The key was used before with another path or body",
  "reference-reused": "The reference has booked something else",
  "rate-limited": "There have been too many of these requests. Wait for `Retry-After`",
  "try-again": "It may or may not have happened. After `Retry-After`, send it again with the same `Idempotency-Key`",
  "internal-error": "A fault in the server. Its log has the reason, under the answer's `X-Request-Id`",
};

/** A field that only some codes bring. */
const extra = (schema: z.ZodType, description: string): z.ZodType => schema.optional().meta({ description });

const problem = z
  .looseObject({
    type: z.string().meta({ description: "`urn:croupier:problem:` and the code" }),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(MEANINGS)).meta({ id: "ProblemCode", "x-enumDescriptions": MEANINGS }),
    detail: z.string().meta({ description: "What went wrong and what to do, for a person to read" }),
    errors: extra(
      z.array(z.object({ path: z.string(), message: z.string() }).meta({ id: "FieldError" })),
      "With `invalid-request`: each field that is wrong",
    ),
    similarIds: extra(z.array(z.string()), "With `invalid-request`: the known players that may have been meant"),
    needed: extra(z.int(), "With `insufficient-funds` and `limit-reached`: what the command takes"),
    available: extra(z.int(), "With `insufficient-funds`: what there is, unless a casino does not say"),
    bet: extra(z.string(), "With `above-maximum` at a table: `ante` or `bonus`"),
    amount: extra(z.int(), "With `above-maximum` at a table: what was asked"),
    maximum: extra(z.int(), "With `above-maximum` at a table: what is allowed"),
    kind: extra(z.enum(LIMIT_KINDS), "With `limit-reached`: what is limited"),
    period: extra(z.enum(PERIODS), "With `limit-reached`: over what time"),
    setBy: extra(
      z.string(),
      "With `limit-reached`: `player`, `operator`, or `platform`, which adds only `needed`. With `forbidden`: `platform`, if the casino refused a bet",
    ),
    nothingStaked: extra(
      z.boolean(),
      "With `try-again`: the casino did not confirm the bet, and a repeat is a new one",
    ),
    limit: extra(z.int(), "With `limit-reached`: its size"),
    remaining: extra(z.int(), "With `limit-reached`: what is left of it"),
    reserved: extra(z.int(), "With `limit-reached`: what open rounds may still take"),
    resetsAt: extra(z.iso.datetime(), "With `limit-reached`: when the period ends"),
    limitedIn: extra(
      z.string(),
      "With `limit-reached`, in place of a period: the currency whose limit closes this one",
    ),
    until: extra(z.iso.datetime().nullable(), "With `excluded`: its end, or null if it has none"),
    commitment: extra(z.string().nullable(), "With `commitment-changed`: the one that now holds"),
    currency: extra(z.string(), "With `currency-mismatch`, if a player may have only one currency: theirs"),
    country: extra(z.string(), "With `forbidden`: the blocked country that a launch came from"),
    game: extra(z.string(), "With `game-disabled`: which game"),
    roundId: extra(z.string(), "With `timed-out`: the round that the system acted in"),
    version: extra(z.int(), "With `round-changed` or `settings-changed`: the present version"),
    minRoundSeconds: extra(z.number(), "With `too-fast`: the least time between the starts of two rounds"),
    nextRoundAt: extra(z.iso.datetime(), "With `too-fast`: when the next round may start"),
    waitMs: extra(z.int(), "With `too-fast`: how long that is from now"),
    retryAfterSeconds: extra(z.int(), "With `rate-limited`: the same as `Retry-After`"),
  })
  .meta({ id: "Problem", description: "An error, after RFC 9457. Programs should go by `code`" });

const content = { "application/problem+json": { schema: problem } };
const RETRY_AFTER = { "Retry-After": { description: "Seconds to wait", schema: { type: "integer" } } } as const;

function codesOf(route: Route): ReadonlySet<RefusalCode> {
  const { method, path, access, query, refuses = [] } = route;
  const [posted, withToken] = [method === "POST", access !== "public" && access !== "platform"];
  const usual: [boolean, ...RefusalCode[]][] = [
    [posted || query !== undefined || path.includes("{playerId}"), "invalid-request"],
    [access !== "public", "unauthenticated"],
    [withToken, "token-expired", "forbidden"],
    [/\{(id|name|reference|path\+)\}/.test(path), "not-found"],
    [posted, "payload-too-large"],
    [posted && withToken, "idempotency-key-reused"],
  ];
  return new Set([...usual.flatMap(([holds, ...codes]) => (holds ? codes : [])), ...refuses]);
}

/** A route's error answers, by status. Each lists its codes in words, and in `x-codes` for programs. */
export function problemsOf(route: Route): Record<string, ResponseConfig> {
  if (route.errors) {
    const { description, schema } = route.errors;
    const answer = { description, content: { "application/json": { schema } } };
    return { "4XX": answer, default: answer };
  }
  const possible = codesOf(route);
  const answers: Record<string, ResponseConfig & { "x-codes": string[] }> = {};
  for (const status of new Set([...possible].map((code) => STATUSES[code]))) {
    const codes = [...possible].filter((code) => STATUSES[code] === status).sort();
    const description = codes.map((code) => `\`${code}\``).join(", ");
    answers[status] = { description, "x-codes": codes, content, ...(status === 429 && { headers: RETRY_AFTER }) };
  }
  return {
    ...answers,
    "4XX": { description: "Any other refusal, such as the 429 with which AWS's gateway throttles a route", content },
    default: { description: "503 `try-again`, with `Retry-After`, or 500 `internal-error`", content },
  };
}
