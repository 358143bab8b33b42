import * as z from "zod";
import { type Books, type Player, type Transaction, UNIT } from "../books.ts";
import type { Answer, Summary } from "../protocol.ts";

const PLACES = Math.log10(UNIT);

/** Goes by the digits, since `0.29 * 100` is not 29. */
export function toUnits(decimal: string): number {
  const [whole, fraction = ""] = decimal.split(".");
  return Number(whole + fraction.padEnd(PLACES, "0"));
}
const toDecimal = (units: number): string => (units / UNIT).toFixed(PLACES).replace(/0{1,3}$/, "");

const amount = z
  .string()
  .regex(/^\d{1,10}(\.\d{1,5})?$/)
  .transform(toUnits);
const account = z.object({ account_id: z.string(), currency: z.string() });
const inGame = account.extend({ game_id: z.string() });
const id = { id_provider: z.string() };
const payment = z.object({ ...id, type: z.enum(["bet", "win"]), amount: amount.refine((units) => units > 0) });
const rollback = z.object({ ...id, type: z.literal("rollback"), original_id_provider: z.string() });

// The protocol allows several transactions in a call, but Croupier sends one.
const call = z.discriminatedUnion("path", [
  inGame.extend({ path: z.literal("/balance") }),
  inGame.extend({ path: z.literal("/betwin"), round_id: z.string(), transactions: z.tuple([payment]) }),
  inGame.extend({ path: z.literal("/rollback"), round_id_provider: z.string(), transactions: z.tuple([rollback]) }),
  account.extend({ path: z.literal("/finish"), round_id: z.string() }),
  z.object({ path: z.literal("/freespins/finish"), issue_id: z.string(), amount }),
]);
type Call = z.infer<typeof call>;

const REFUSALS = {
  100: "The player has too little money",
  101: "There is no such player",
  110: "The player is disabled",
  154: "The player has another currency",
  400: "The request is malformed",
  403: "The signature does not fit",
  409: "This was rolled back before it came",
  610: "There is no such issue",
};

export function refusal(code: keyof typeof REFUSALS, player?: Player): Answer {
  const msg = REFUSALS[code];
  const meta = { api_code: String(code), api_message: msg, ...(player && { balance: toDecimal(player.balance) }) };
  return { httpStatus: 400, body: { code: "invalid_argument", msg, meta }, isOk: false, said: `api_code ${code}` };
}

const success = (balance: number, fields?: object): Answer => ({
  httpStatus: 200,
  body: { balance: toDecimal(balance), ...fields },
  isOk: true,
  said: "HTTP 200",
});

const userOf = (books: Books, call: Call): string | undefined =>
  "issue_id" in call ? books.grants.get(call.issue_id) : call.account_id;

/** Books a transaction once, and gives the balance that it left the first time. */
function once(books: Books, { user, balance }: Player, entry: Omit<Transaction, "user" | "terms">): number {
  if (!books.transactions.has(entry.id)) books.record({ ...entry, user, after: balance + entry.change });
  return books.transactions.get(entry.id)?.after ?? balance;
}

function pay(books: Books, player: Player, round: string, paid: z.infer<typeof payment>): Answer {
  const { id_provider: id, type, amount } = paid;
  const change = type === "bet" ? -amount : amount;
  // A repeat must succeed again, even if the money has gone since.
  if (!books.transactions.has(id)) {
    if (books.rolledBack.has(id)) return refusal(409);
    if (player.balance + change < 0) return refusal(100, player);
  }
  const balance = once(books, player, { type, id, round, change });
  return success(balance, { transactions: [{ id_provider: id, id: `own-${id}`, bonus_amount: "0.00" }] });
}

/** An unknown transaction is recorded as rolled back too, which keeps it out if it comes late. */
function undo(books: Books, player: Player, round: string, asked: z.infer<typeof rollback>): Answer {
  const { id_provider: id, original_id_provider: refersTo } = asked;
  const earlier = books.transactions.get(refersTo);
  const isKnown = earlier?.user === player.user && earlier.type !== "rollback";
  // A win is taken back only as far as the player still has it.
  const change = isKnown && !books.rolledBack.has(refersTo) ? Math.max(-earlier.change, -player.balance) : 0;
  const balance = once(books, player, { type: "rollback", id, round, change, refersTo });
  return success(balance, { transactions: [{ id_provider: id, id: isKnown ? `own-${id}` : "" }] });
}

/** Answers a call whose signature has been checked. */
export function answerCall(books: Books, path: string, body: object): Answer {
  const { data: asked } = call.safeParse({ ...body, path });
  if (!asked) return refusal(400);
  const player = books.players.get(userOf(books, asked) ?? "");
  if (!player) return refusal("issue_id" in asked ? 610 : 101);
  if ("issue_id" in asked)
    return success(once(books, player, { type: "win", id: asked.issue_id, round: "", change: asked.amount }));
  if (asked.currency !== player.currency) return refusal(154);
  if (asked.path === "/betwin") return pay(books, player, asked.round_id, asked.transactions[0]);
  if (asked.path === "/rollback") return undo(books, player, asked.round_id_provider, asked.transactions[0]);
  return success(player.balance);
}

export function summarise(books: Books, path: string, body: object): Summary {
  const { data: asked } = call.safeParse({ ...body, path });
  const user = asked && userOf(books, asked);
  if (asked?.path === "/freespins/finish") return { kind: "win", user, amount: asked.amount };
  if (asked?.path !== "/betwin") return { kind: path.slice(1), user, amount: undefined };
  const [{ type: kind, amount }] = asked.transactions;
  return { kind, user, amount };
}
