// What a casino's wallet, or the network on the way, does to a call.

export const json = (text) => new Response(text, { headers: { "content-type": "application/json" } });
const unknown = (casino, body) => casino.reply("RS_ERROR_UNKNOWN", body);
const badGateway = () => new Response("<h1>Bad Gateway</h1>", { status: 502 });

/** `books` is whether the wallet gets the call, and `reply` is what the caller sees in place of its answer. */
export const CASINO_FAULTS = {
  "request lost": { books: false, silent: true },
  "answer lost": { books: true, silent: true },
  "books late": { books: true, silent: true, late: true },
  "connection refused": { books: false, broken: true },
  "connection reset": { books: true, broken: true },
  "error before": { books: false, reply: unknown },
  "error after": { books: true, reply: unknown },
  "502 before": { books: false, reply: badGateway },
  "502 after": { books: true, reply: badGateway },
  "no JSON": { books: true, reply: () => json("OK") },
  "another request's answer": {
    books: false,
    reply: (casino, body) => casino.replyToAnother(body),
  },
  slow: { books: true, slow: true },
  "crash before": { books: false, crash: true },
  "crash after": { books: true, crash: true },
  "repeated error": { books: false },
};

const ERRORS = {
  bet: ["LIMIT_REACHED", "INVALID_TOKEN", "USER_DISABLED", "WRONG_SYNTAX", "DUPLICATE_TRANSACTION"],
  win: ["TOKEN_EXPIRED", "USER_DISABLED", "TRANSACTION_DOES_NOT_EXIST", "UNKNOWN", "NEWLY_INVENTED"],
  rollback: ["TOKEN_EXPIRED", "NOT_ENOUGH_MONEY", "UNKNOWN", "NEWLY_INVENTED"],
};

export function drawCasinoFault({ chance, weather, scheduler }, casino, transaction) {
  if (transaction?.error?.times > 0) return "repeated error";
  if (scheduler.elapsed < casino.downUntil) return casino.downBy;
  return chance.odds(weather.casino) ? chance.weighted(weather.casinoWeights) : undefined;
}

/** A refusal must be true, so a bet gets one only on its first send, and then for good. */
export function repeatedError({ chance }, transaction, isFirst) {
  if (!transaction || (transaction.type === "bet" && !isFirst && !transaction.error)) return "RS_ERROR_UNKNOWN";
  const { type } = transaction;
  if (!(transaction.error?.times > 0))
    transaction.error = { status: chance.pick(ERRORS[type]), times: type === "bet" ? Infinity : chance.between(1, 3) };
  transaction.error.times--;
  return `RS_ERROR_${transaction.error.status}`;
}
