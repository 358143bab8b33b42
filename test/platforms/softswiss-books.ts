// A casino's books behind the SOFTSWISS wallet calls, written from the published rules and with none of the product's code.
import { createHmac } from "node:crypto";
import * as z from "zod";

export const SECRET = "the-shared-secret";
export const signed = (body, secret = SECRET) => ({
  "x-request-sign": createHmac("sha256", secret).update(body).digest("hex"),
});

/** Balances are BigInts, in 1/100,000 of the main unit. */
const SCALE = 5;
const DECIMALS = { EUR: 2, JPY: 0 };

export function unitsIn(text) {
  const [whole, fraction = ""] = text.split(".");
  return BigInt(whole + fraction.padEnd(SCALE, "0"));
}

export function textOf(units) {
  if (units < 0n) return `-${textOf(-units)}`;
  return String(units)
    .padStart(SCALE + 1, "0")
    .replace(/\d{5}$/, ".$&");
}

const name = z.string().min(1);
const amount = z
  .string()
  .max(40)
  .regex(/^\d+(\.\d{1,16})?$/);
const account = { account_id: name, currency: z.string().regex(/^[A-Z][A-Z0-9_]{2,31}$/) };
const inGame = { ...account, game_id: name, finished: z.boolean() };
const list = (fields) => z.array(z.strictObject({ id_provider: name, ...fields })).min(1);

/** A real wallet ignores other fields. Here one would be a slip of ours. */
export const BODIES = {
  "/balance": z.strictObject({ ...account, game_id: name }),
  "/betwin": z.strictObject({
    ...inGame,
    round_id: name,
    transactions: list({ type: z.enum(["bet", "win"]), amount: amount.regex(/[1-9]/) }),
  }),
  "/rollback": z.strictObject({
    ...inGame,
    round_id_provider: name,
    transactions: list({ type: z.literal("rollback"), original_id_provider: name }),
  }),
  "/finish": z.strictObject({ ...account, round_id: name }),
  "/freespins/finish": z.strictObject({ issue_id: name, amount }),
};

export const refusal = (code, balance = 0n) => ({
  status: code >= 500 && code < 600 ? 500 : 400,
  body: {
    code: code >= 500 && code < 600 ? "internal" : "invalid_argument",
    msg: "refused",
    meta: {
      api_code: String(code),
      api_message: "refused",
      ...([100, 105, 106].includes(code) && { balance: textOf(balance) }),
    },
  },
});

const isAtScale = (text, currency) => (text.split(".")[1] ?? "").length === DECIMALS[currency];

export class SoftswissBooks {
  balances = new Map();
  /** By `issue_id`: `{user, currency, cancelled, answer}`. The casino enters one before it asks for it. */
  issues = new Map();
  /** The rounds that were closed. */
  finished = new Set();
  /** Each call that broke a rule. */
  faults = [];
  #booked = new Map();
  #tombstones = new Set();

  #fault(code, words) {
    this.faults.push(words);
    return refusal(code);
  }

  #ok(user, more = {}) {
    return { status: 200, body: { balance: textOf(this.balances.get(user)), ...more } };
  }

  #transact(body, raw) {
    const { account_id: user, currency, finished, transactions } = body;
    if (transactions.length > 1) return this.#fault(400, "sends a batch, which these books cannot undo");
    const [{ id_provider, type, amount, original_id_provider: original }] = transactions;
    const first = this.#booked.get(id_provider);
    if (first) return first.raw === raw ? first.answer : this.#fault(400, `changes ${id_provider} in a repeat`);
    if (this.#tombstones.has(id_provider)) return refusal(409);
    if (amount && !isAtScale(amount, currency)) return this.#fault(400, `writes ${amount} in ${currency}`);

    const [balance, undone] = [this.balances.get(user), this.#booked.get(original)];
    if (this.#tombstones.has(original)) return this.#fault(400, `undoes ${original} under two ids`);
    const change = type === "rollback" ? -(undone?.change ?? 0n) : (type === "bet" ? -1n : 1n) * unitsIn(amount);
    if (type === "bet" && balance + change < 0n) return refusal(100, balance);
    if (original) this.#tombstones.add(original);
    // The rollback of a win takes only what is there.
    this.balances.set(user, balance + change < 0n ? 0n : balance + change);
    const round = body.round_id ?? body.round_id_provider;
    if (finished) this.finished.add(round);
    const id = type === "rollback" && !undone ? "" : `booking-${this.#booked.size}`;
    const answer = this.#ok(user, {
      round_id: `our-${round}`,
      transactions: [{ id_provider, id, bonus_amount: "0.00" }],
    });
    this.#booked.set(id_provider, { raw, change, answer });
    return answer;
  }

  #finishIssue({ issue_id, amount }, raw) {
    const issue = this.issues.get(issue_id);
    if (!issue) return this.#fault(610, `finishes the unknown issue ${issue_id}`);
    if (issue.cancelled) return this.#fault(605, `finishes the cancelled issue ${issue_id}`);
    if (issue.answer) return issue.raw === raw ? issue.answer : this.#fault(400, `changes the result of ${issue_id}`);
    if (!isAtScale(amount, issue.currency)) return this.#fault(400, `writes ${amount} in ${issue.currency}`);
    this.balances.set(issue.user, this.balances.get(issue.user) + unitsIn(amount));
    return Object.assign(issue, { raw, answer: this.#ok(issue.user) }).answer;
  }

  /** Carries out a call, and gives `{status, body}`. */
  take(path, raw, signature) {
    if (signature !== signed(raw)["x-request-sign"]) return refusal(403);
    const { data: body, error } = (BODIES[path] ?? z.never()).safeParse(JSON.parse(raw));
    if (error) return this.#fault(400, `sends ${raw} to ${path}`);
    if (path === "/freespins/finish") return this.#finishIssue(body, raw);
    if (!this.balances.has(body.account_id)) return refusal(101);
    if (path === "/finish") this.finished.add(body.round_id);
    return body.transactions ? this.#transact(body, raw) : this.#ok(body.account_id);
  }
}
