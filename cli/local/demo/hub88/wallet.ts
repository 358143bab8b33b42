import * as z from "zod";
import type { Books, Player, Transaction } from "../books.ts";

const caller = z.object({ token: z.string(), request_uuid: z.string(), game_code: z.string(), user: z.string() });
const transaction = caller.extend({ transaction_uuid: z.string(), round: z.string(), round_closed: z.boolean() });
const reference = { reference_transaction_uuid: z.string() };
const bet = transaction.extend({ amount: z.int().min(0), currency: z.string(), reward_uuid: z.string().optional() });

const call = z.discriminatedUnion("path", [
  caller.extend({ path: z.literal("/user/balance") }),
  bet.extend({ path: z.literal("/transaction/bet") }),
  bet.extend({ path: z.literal("/transaction/win"), ...reference }),
  transaction.extend({ path: z.literal("/transaction/rollback"), ...reference }),
]);
type Call = z.infer<typeof call>;
type Movement = Exclude<Call, { path: "/user/balance" }>;

type Status = "RS_OK" | `RS_ERROR_${string}`;

export interface Reply extends Partial<Player> {
  status: Status;
  request_uuid?: string;
}

/** What a new transaction does to the balance, or why it is refused. */
function decide(
  books: Books,
  player: Player,
  call: Movement,
): Pick<Transaction, "type" | "change" | "refersTo"> | Status {
  if ("currency" in call && call.currency !== player.currency) return "RS_ERROR_WRONG_CURRENCY";
  // A casino pays for no free round that it did not grant.
  const reward = "reward_uuid" in call ? call.reward_uuid : undefined;
  if (reward !== undefined && books.grants.get(reward) !== player.user) return "RS_ERROR_WRONG_SYNTAX";
  if (call.path === "/transaction/bet")
    return call.amount > player.balance ? "RS_ERROR_NOT_ENOUGH_MONEY" : { type: "bet", change: -call.amount };

  const earlier = books.transactions.get(call.reference_transaction_uuid);
  if (earlier?.user !== player.user || earlier.round !== call.round || earlier.type === "rollback")
    return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST";
  const stands = !books.rolledBack.has(earlier.id);
  // The rollback of a win may leave the balance below zero, since the player can have spent it.
  if (call.path === "/transaction/rollback")
    return { type: "rollback", change: stands ? -earlier.change : 0, refersTo: earlier.id };
  if (!stands || earlier.type !== "bet") return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST";
  return { type: "win", change: call.amount, refersTo: earlier.id };
}

function settle(books: Books, player: Player, call: Call, isLive: boolean): Status {
  if (call.path === "/user/balance") return isLive ? "RS_OK" : "RS_ERROR_TOKEN_EXPIRED";
  const { request_uuid: _, ...rest } = call;
  const [id, terms] = [call.transaction_uuid, JSON.stringify(rest)];
  // Look for a repeat first: it must get RS_OK again, even if the money or the session has gone since.
  const first = books.transactions.get(id);
  if (first) return first.terms === terms ? "RS_OK" : "RS_ERROR_DUPLICATE_TRANSACTION";
  // Wins and rollbacks still come after the player has left.
  if (call.path === "/transaction/bet" && !isLive) return "RS_ERROR_TOKEN_EXPIRED";
  const decision = decide(books, player, call);
  if (typeof decision === "string") return decision;
  books.record({ ...decision, id, user: player.user, round: call.round, terms });
  return "RS_OK";
}

/** Answers a call whose signature has been checked. */
export function answerCall(books: Books, path: string, body: object): Reply {
  const parsed = call.safeParse({ ...body, path });
  if (!parsed.success) return { status: "RS_ERROR_WRONG_SYNTAX" };
  const { token, user, request_uuid } = parsed.data;
  const session = books.sessions.get(token);
  const player = books.players.get(user);
  if (!player || session?.user !== user) return { status: "RS_ERROR_INVALID_TOKEN", request_uuid, user };
  const status = settle(books, player, parsed.data, session.isLive);
  return { status, request_uuid, ...player };
}
