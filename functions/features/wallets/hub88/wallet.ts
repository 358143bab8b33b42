import { compareNumber, isLosslessNumber, isNumber, parse, stringify } from "lossless-json";
import type { WalletAnswer } from "../../../../domain/account/delivery.ts";
import { answerTo } from "../post.ts";
import type { CasinoWallet, Party, Reply, WalletTransport } from "../protocol.ts";
import type { Transaction } from "../transaction.ts";
import { toMinorUnits, toProtocolUnits } from "./amounts.ts";
import { SIGNATURE_HEADER, signatureOf } from "./signature.ts";

export const VERDICTS = new Map<string, WalletAnswer["verdict"]>([
  ["RS_OK", "ok"],
  ["RS_ERROR_NOT_ENOUGH_MONEY", "no-money"],
  ["RS_ERROR_LIMIT_REACHED", "limit-reached"],
  ["RS_ERROR_TOKEN_EXPIRED", "session-over"],
  ["RS_ERROR_INVALID_TOKEN", "session-over"],
  ["RS_ERROR_USER_DISABLED", "forbidden"],
  ["RS_ERROR_INVALID_PARTNER", "forbidden"],
  ["RS_ERROR_INVALID_GAME", "forbidden"],
  ["RS_ERROR_WRONG_CURRENCY", "forbidden"],
  ["RS_ERROR_INVALID_SIGNATURE", "malformed"],
  ["RS_ERROR_WRONG_SYNTAX", "malformed"],
  ["RS_ERROR_WRONG_TYPES", "malformed"],
  ["RS_ERROR_DUPLICATE_TRANSACTION", "duplicate"],
  ["RS_ERROR_TRANSACTION_DOES_NOT_EXIST", "no-such-transaction"],
]);

const folded = (text: string): string => text.trim().normalize().toLowerCase();

/** Whether an answer's field names something other than what we sent. A null or an empty one names nothing. */
function differs(echo: unknown, sent: string): boolean {
  if (isLosslessNumber(echo)) return !isNumber(sent) || compareNumber(echo.value, sent) !== 0;
  const text = folded(String(echo ?? ""));
  return text !== "" && text !== folded(sent);
}

function read(reply: Reply, requestId: string, party: Party): WalletAnswer {
  if (reply.status !== 200) return { verdict: "unknown", said: `HTTP ${reply.status}` };
  const body = parse(reply.text) as Record<string, unknown>;
  const { status, balance } = body;
  if (typeof status !== "string" || !/^\w{1,64}$/.test(status)) throw new SyntaxError();
  if (differs(body.request_uuid, requestId)) return { verdict: "unknown", said: "The answer to another request" };
  const verdict = VERDICTS.get(status) ?? "unknown";
  const other = (["user", "currency"] as const).find((field) => differs(body[field], party[field]));
  if (!other) return { verdict, said: status, balance: toMinorUnits(String(balance), party.decimals) };
  // A refusal may well name another, as RS_ERROR_WRONG_CURRENCY does. It stands, but its balance is not this wallet's.
  if (verdict !== "ok") return { verdict, said: status };
  return { verdict: "unknown", said: `${status} for another ${other}`, isForAnotherWallet: true };
}

function fieldsOf(party: Party, { id, kind, roundId, amount, refersTo, closesRound, freeRounds }: Transaction): object {
  const fields = {
    transaction_uuid: id,
    round: roundId,
    round_closed: closesRound,
    reference_transaction_uuid: refersTo,
  };
  if (kind === "rollback") return fields;
  const free = { is_free: freeRounds !== undefined, reward_uuid: freeRounds?.reference };
  return { ...fields, amount: toProtocolUnits(amount, party.decimals), currency: party.currency, ...free };
}

export async function wallet({ privateKey, newId, post }: WalletTransport): Promise<CasinoWallet> {
  const key = await privateKey();
  function call(path: string, party: Party, fields: object = {}): Promise<WalletAnswer> {
    const { token, user, playerId, game } = party;
    const requestId = newId();
    const body =
      stringify({ token, request_uuid: requestId, game_code: game, supplier_user: playerId, user, ...fields }) ?? "";
    const posting = post(path, { [SIGNATURE_HEADER]: signatureOf(body, key) }, body);
    return answerTo(posting, (reply) => read(reply, requestId, party));
  }
  return {
    balance: (party) => call("/user/balance", party),
    send: (party, transaction) => call(`/transaction/${transaction.kind}`, party, fieldsOf(party, transaction)),
  };
}
