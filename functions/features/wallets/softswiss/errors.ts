import * as z from "zod";
import { type Refusal, refuse } from "../../../../domain/refusal.ts";
import type { ErrorForm, Problem } from "../../../core/http/problem.ts";

const API_CODES = {
  invalidPlayer: 101,
  playerDisabled: 110,
  countryBlocked: 153,
  currencyNotAllowed: 154,
  badRequest: 400,
  badSignature: 403,
  unknownCasino: 404,
  gameNotAvailable: 405,
  casinoDisabled: 410,
  ourFault: 500,
  cannotIssue: 601,
  noGame: 602,
  badExpiry: 603,
  issueCancelled: 605,
  gameWithoutFreeRounds: 608,
  invalidIssue: 610,
  issueExpired: 611,
  issuePlayedOut: 620,
} as const;

/** A refusal that only this protocol has a code for. */
export const refuseWith = (name: keyof typeof API_CODES, detail: string): Refusal =>
  refuse("invalid-request", detail, { apiCode: API_CODES[name] });

const BY_FIELD = new Map<string | undefined, number>([
  ["game", API_CODES.gameNotAvailable],
  ["account.currency", API_CODES.currencyNotAllowed],
  ["valid_until", API_CODES.badExpiry],
]);

function apiCodeOf({ status, code, apiCode, country, barred, errors }: Problem): number {
  if (typeof apiCode === "number") return apiCode;
  switch (code) {
    case "unauthenticated":
      return API_CODES.badSignature;
    case "not-found":
      return API_CODES.unknownCasino;
    case "forbidden":
      return country ? API_CODES.countryBlocked : API_CODES.casinoDisabled;
    case "currency-mismatch":
      return API_CODES.currencyNotAllowed;
    case "platform-wallet":
      return API_CODES.invalidPlayer;
    case "excluded":
    case "suspended":
      return API_CODES.playerDisabled;
    case "reference-reused":
      return barred ? API_CODES.issueCancelled : API_CODES.invalidIssue;
    case "above-maximum":
      return API_CODES.cannotIssue;
    default:
      // A field that is missing, or of the wrong type, makes the request malformed whichever it is.
      if (errors?.[0]?.message.startsWith("must")) return BY_FIELD.get(errors[0].path) ?? API_CODES.badRequest;
      return status >= 500 ? API_CODES.ourFault : API_CODES.badRequest;
  }
}

export const errorBody = z
  .object({
    code: z.enum(["invalid_argument", "internal"]),
    msg: z.string(),
    meta: z
      .object({
        api_code: z.string().meta({ description: "What programs should go by" }),
        api_message: z.string(),
        balance: z.string().optional().meta({ description: "From a wallet, with the codes 100, 105 and 106" }),
      })
      .meta({ id: "SoftswissErrorMeta" }),
  })
  .meta({ id: "SoftswissError" });

export const errors: ErrorForm = {
  description: "HTTP 403 for a bad signature, 500 for a fault of ours that is worth a retry, and else 400",
  schema: errorBody,
  of(problem) {
    const apiCode = apiCodeOf(problem);
    const isOurs = apiCode === API_CODES.ourFault;
    // The usual advice names an Idempotency-Key, which this protocol does not have.
    const msg = problem.code === "try-again" ? "It may or may not have taken effect. Send it again." : problem.detail;
    const meta = { api_code: String(apiCode), api_message: msg };
    return {
      status: isOurs || apiCode === API_CODES.badSignature ? apiCode : 400,
      body: { code: isOurs ? "internal" : "invalid_argument", msg, meta },
    };
  },
};
