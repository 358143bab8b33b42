/** Why the rules said no. The HTTP layer gives each code its status. */
export type RefusalCode =
  | "invalid-request"
  | "unauthenticated"
  | "token-expired"
  | "forbidden"
  | "not-found"
  | "wrong-phase"
  | "not-your-turn"
  | "timed-out"
  | "round-in-progress"
  | "no-bet"
  | "no-free-round"
  | "no-previous-bet"
  | "not-seated"
  | "already-seated"
  | "seat-taken"
  | "table-full"
  | "seed-withheld"
  | "commitment-changed"
  | "already-voided"
  | "round-changed"
  | "game-disabled"
  | "table-closed"
  | "set-in-config"
  | "settings-changed"
  | "payload-too-large"
  | "insufficient-funds"
  | "above-maximum"
  | "currency-mismatch"
  | "limit-reached"
  | "excluded"
  | "suspended"
  | "platform-wallet"
  | "too-fast"
  | "too-many-changes"
  | "idempotency-key-reused"
  | "reference-reused"
  | "rate-limited"
  | "try-again";

export interface Refusal {
  readonly refused: RefusalCode;
  /** A sentence that says what to do. */
  readonly detail: string;
  /** Figures for programs, added to the problem answer. `retryAfterSeconds` also becomes its `Retry-After`. */
  readonly facts?: Readonly<Record<string, unknown>>;
}

export function refuse(refused: RefusalCode, detail: string, facts?: Refusal["facts"]): Refusal {
  return facts ? { refused, detail, facts } : { refused, detail };
}

export const TRY_AGAIN = refuse(
  "try-again",
  "The request may or may not have taken effect. Send it again with the same Idempotency-Key.",
);

export function refuseField(path: string, message: string): Refusal {
  return refuse("invalid-request", `${path}: ${message}`, { errors: [{ path, message }] });
}

export function isRefusal(outcome: unknown): outcome is Refusal {
  return typeof outcome === "object" && outcome !== null && "refused" in outcome;
}
