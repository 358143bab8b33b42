import { CroupierError, type Currency, type ErrorCode, type Protection } from "../../../client/index.ts";
import { MAX_AMOUNT, money, spaced } from "./format.ts";
import { zonedTime } from "./time.ts";

/** Something that the person can put right, in words for them. */
export class Mistake extends Error {}

interface Setting {
  currency?: Currency | undefined;
  /** What the form calls a field of the request. */
  labelOf?(name: string): string | null | undefined;
}

const SENTENCES: Partial<Record<ErrorCode, string>> = {
  unauthenticated: "Your sign-in has lapsed. Sign in again.",
  "token-expired": "Your sign-in has lapsed. Sign in again.",
  forbidden: "Your role may not do this.",
  "already-voided": "This round has already been voided.",
  "table-closed": "This table has already been closed.",
  excluded: "The player is excluded, and cannot deposit.",
  suspended: "The player is suspended. Reinstate them first.",
  "platform-wallet": "The player’s casino keeps this money, so it can only be moved, and its deposits limited, there.",
  "reference-reused": "This reference has already booked something else in this wallet. Use a new one.",
  "idempotency-key-reused": "The first try went through after all. Close this, and look at the result.",
  "payload-too-large": "That is too much text. Shorten it.",
  "rate-limited": "The server is being asked too often. Wait a moment, and try again.",
  "try-again": "The server is busy. Try again.",
  unreachable: "The server cannot be reached. Check your connection, and try again.",
};

const FIELD_NAMES: Readonly<Record<string, string>> = { from: "The start", to: "The end", playerId: "The player id" };

const AMOUNT_FIELD = /^(amount$|limits\.)/;
/** In backticks, or in camel case. */
const FIELD_NAME = /`[\w.]+`|\b[a-z]+[A-Z][a-z]+\b/g;

function invalid({ facts, message }: CroupierError, { labelOf, currency }: Setting): string {
  const errors = facts.errors as { path: string; message: string }[] | undefined;
  const nameOf = (path: string): string => {
    const name = path.split(".").at(-1) ?? path;
    const label = labelOf?.(name);
    return label ? `“${label}”` : (FIELD_NAMES[name] ?? `The ${spaced(name)}`);
  };
  const sentences = errors?.map(({ path, message: fault }) => {
    if (path === "cursor") return "This page of the list is no longer there. Go back to the first.";
    // The schema library's own messages start with a capital, and are written for programmers.
    if (/^[A-Z]/.test(fault)) return `${nameOf(path)} is not one that can be used here.`;
    const figures =
      currency && AMOUNT_FIELD.test(path)
        ? fault.replace(/\b\d+\b/g, (units) => money(Number(units), currency))
        : fault;
    const plain = figures.replace(FIELD_NAME, (name) => nameOf(name.replaceAll("`", "")).replace(/^The/, "the"));
    return `${nameOf(path)} ${plain}.`;
  });
  return sentences?.join(" ") ?? message;
}

type Closure = Protection["closures"][number];

export const closedBy = ({ kind, setBy, limitedIn }: Closure): string =>
  `The ${setBy}’s ${kind} limit in ${limitedIn} closes this currency, until 24 hours after the ${setBy} sets one here too.`;

function aboutMoney({ code, facts }: CroupierError, currency: Currency): string | undefined {
  const figure = (amount: unknown): string => money(Number(amount), currency);
  if (code === "above-maximum") return `That is too much: the most is ${figure(facts.maximum ?? MAX_AMOUNT)}.`;
  if (code === "insufficient-funds" && "needed" in facts) {
    return `This needs ${figure(facts.needed)}, and the balance has ${figure(facts.available)}.`;
  }
  if (code !== "limit-reached") return undefined;
  if ("limitedIn" in facts) return closedBy(facts as Closure);
  const limit = `The player’s ${facts.kind} limit per ${facts.period}`;
  return `${limit} has ${figure(facts.remaining)} left until ${zonedTime(String(facts.resetsAt))}.`;
}

/** The API speaks to programs, of minor units and fields. This speaks to staff. */
export function explain(error: unknown, setting: Setting = {}): string {
  if (error instanceof Mistake) return error.message;
  if (!(error instanceof CroupierError)) return `That did not work: ${error instanceof Error ? error.message : error}`;
  if (error.uncertain && error.idempotencyKey) {
    return "No clear answer came, so this may or may not have gone through. Send it again unchanged: it will act only once.";
  }
  if ("similarIds" in error.facts)
    return "This id is easily mistaken for a known player’s. Reload the page to see whose.";
  if (error.code === "invalid-request") return invalid(error, setting);
  if (error.code === "internal-error" || error.code === "unexpected") {
    return `The server failed. Try again${error.requestId ? `, or report the request ${error.requestId}` : ""}.`;
  }
  const withoutRoutes = error.message.replace(/(?<=\.) [^.]*\/v1\/.*$/, "");
  return SENTENCES[error.code] ?? (setting.currency && aboutMoney(error, setting.currency)) ?? withoutRoutes;
}
