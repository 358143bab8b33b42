import type { RefusalCode } from "./shapes.ts";

/** The server's codes, `unreachable` when no answer came, and `unexpected` for an answer that is not the API's. */
export type ErrorCode = RefusalCode | "internal-error" | "unreachable" | "unexpected";

interface Particulars {
  status?: number;
  facts?: Record<string, unknown>;
  requestId?: string | null;
  idempotencyKey?: string | undefined;
  cause?: unknown;
}

export class CroupierError extends Error {
  override name = "CroupierError";
  readonly code: ErrorCode;
  readonly status: number | null;
  /** The whole problem answer, with figures such as `needed` and `available`. */
  readonly facts: Readonly<Record<string, unknown>>;
  readonly requestId: string | null;
  /** The key that the command went out with. */
  readonly idempotencyKey: string | null;
  /** True when a command may have taken effect all the same. */
  uncertain: boolean;

  constructor(code: ErrorCode, detail: string, particulars: Particulars = {}) {
    super(detail, { cause: particulars.cause });
    this.code = code;
    this.status = particulars.status ?? null;
    this.facts = particulars.facts ?? {};
    this.requestId = particulars.requestId ?? null;
    this.idempotencyKey = particulars.idempotencyKey ?? null;
    this.uncertain = !this.facts.nothingStaked && (this.status === null || this.status >= 500 || this.status < 300);
  }
}
