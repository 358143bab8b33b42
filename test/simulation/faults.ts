// What DynamoDB and Lambda do to a call, and the local engine never does. The errors are shaped like the SDK's.

import { CASINO_FAULTS } from "./casino-faults.ts";

const REQUEST_TIMEOUT_MS = 3000;
export const MAX_LATE_MS = 8000;
export const MAX_READ_LAG_MS = 10_000;
export const MAX_INDEX_LAG_MS = 10_000;

const failure = (name, fields = {}) => Object.assign(new Error("injected"), { name, ...fields });
const timeout = () => failure("TimeoutError");

function cancelled(Code, { TransactItems }, chance) {
  const culprit = chance.between(0, TransactItems.length - 1);
  const CancellationReasons = TransactItems.map((_, index) => ({ Code: index === culprit ? Code : "None" }));
  return failure("TransactionCanceledException", { CancellationReasons });
}

/** What the resend of a transaction is told when it meets the first send, half applied. */
export function metItself({ TransactItems }, chance) {
  const codes = ["ConditionalCheckFailed", "TransactionConflict"];
  const reasons = TransactItems.map((_, index) => ({ Code: codes[index] ?? "None" }));
  return failure("TransactionCanceledException", { CancellationReasons: chance.shuffled(reasons) });
}

/**
 * `sends` is how often the engine gets the call, and `late` that it gets it after the caller has given up. The caller
 * sees `error` in place of the last answer, after `waitMs`.
 */
export const FAULTS = {
  throttled: { sends: 0, error: () => failure("ProvisionedThroughputExceededException") },
  "timeout before": { sends: 0, error: timeout, waitMs: REQUEST_TIMEOUT_MS },
  "crash before": { sends: 0, crash: true },
  conflict: { sends: 0, error: (input, chance) => cancelled("TransactionConflict", input, chance) },
  "item throttled": { sends: 0, error: (input, chance) => cancelled("ThrottlingError", input, chance) },
  "timeout after": { sends: 1, error: timeout, waitMs: REQUEST_TIMEOUT_MS },
  "500 after": { sends: 1, error: () => failure("InternalServerError") },
  "SDK retry": { sends: 2 },
  "late write": { sends: 1, late: true, error: timeout, waitMs: REQUEST_TIMEOUT_MS },
  "crash after": { sends: 1, crash: true },
};

const ON_READS = ["throttled", "timeout before", "crash before"];
const ON_TRANSACTIONS_ONLY = ["conflict", "item throttled"];
const IN_OUTAGE = { read: ["throttled"], write: ["throttled", "500 after", "late write"] };

/** The share of writes that meet a fault, in the mildest weather. */
export const MILD = 0.08;
export const CALM = {
  read: 0,
  write: 0,
  outage: 0,
  stall: 0,
  edit: 0,
  lostAnswer: 0,
  casino: 0,
  withhold: 0,
  witness: 0,
};

/** Each seed has its own rates, and favours its own faults: an even mix of them all hides the bugs that need a run of one. */
export function drawWeather(chance, write = chance.pick([MILD, 0.15, 0.3])) {
  const weigh = (faults) => Object.fromEntries(Object.keys(faults).map((name) => [name, chance.pick([1, 1, 2, 6])]));
  const rates = { write, read: write / 30, outage: write / 60, stall: write / 60, edit: write / 40 };
  const casino = { casino: chance.pick([0.05, 0.15, 0.3]), casinoWeights: weigh(CASINO_FAULTS) };
  return { ...rates, lostAnswer: write / 6, withhold: 0.2, witness: 0.3, weights: weigh(FAULTS), ...casino };
}

export const isWrite = (command) => !/^(Get|Query|Scan|BatchGet|TransactGet)/.test(command.constructor.name);

/** The name of the fault that strikes this call, if any does. */
export function drawFault({ chance, weather }, command, invocation) {
  const kind = isWrite(command) ? "write" : "read";
  if (chance.odds(weather.outage)) invocation.outage = chance.between(2, 16);
  if (invocation.outage-- > 0) return chance.pick(IN_OUTAGE[kind]);
  // From a stall on, no write of a request is answered, which is the longest that it can be kept waiting.
  invocation.stalled ||= kind === "write" && !invocation.isJob && chance.odds(weather.stall);
  if (invocation.stalled && kind === "write") return "timeout before";
  if (!chance.odds(weather[kind])) return undefined;
  const fits = (name) =>
    kind === "read" ? ON_READS.includes(name) : command.input.TransactItems || !ON_TRANSACTIONS_ONLY.includes(name);
  return chance.weighted(Object.fromEntries(Object.entries(weather.weights).filter(([name]) => fits(name))));
}
