import { parse } from "lossless-json";
import * as z from "zod";
import type { WalletAnswer } from "../../../../domain/account/delivery.ts";
import { answerTo } from "../post.ts";
import type { CasinoWallet, Party, Reply, WalletTransport } from "../protocol.ts";
import type { Transaction } from "../transaction.ts";
import { toDecimal, toMinorUnits } from "./amounts.ts";
import { SIGNATURE_HEADER, signatureOf } from "./signature.ts";

export const OK = "HTTP 200";
export const refusalNamed = (apiCode: number | string): string => `api_code ${apiCode}`;
const ALREADY_ROLLED_BACK = "409";

/** By `meta.api_code`. */
export const VERDICTS = new Map<string, WalletAnswer["verdict"]>([
  ["100", "no-money"],
  ["101", "forbidden"],
  ["105", "limit-reached"],
  ["106", "limit-reached"],
  ["107", "forbidden"],
  ["110", "forbidden"],
  ["153", "forbidden"],
  ["154", "forbidden"],
  ["400", "malformed"],
  ["403", "malformed"],
  [ALREADY_ROLLED_BACK, "no-such-transaction"],
]);

/** A number is read as its text, so that no digit of a balance is lost. */
const parsed = (text: string): unknown => parse(text, null, (number) => number);

const refusal = z.object({ meta: z.object({ api_code: z.string().regex(/^\d{3}$/), balance: z.string().nullish() }) });
const success = z.object({
  balance: z.string(),
  transactions: z.array(z.object({ id_provider: z.string(), id: z.string().nullish() })).nullish(),
});

function readRefusal({ status, text }: Reply, { decimals }: Party): WalletAnswer {
  try {
    const { api_code: code, balance } = refusal.parse(parsed(text)).meta;
    const verdict = VERDICTS.get(code) ?? "unknown";
    return { verdict, said: refusalNamed(code), balance: toMinorUnits(balance ?? "", decimals) };
  } catch {
    return { verdict: "unknown", said: `HTTP ${status}` };
  }
}

function read(reply: Reply, party: Party, sent: Transaction | undefined): WalletAnswer {
  if (reply.status !== 200) {
    const answer = readRefusal(reply, party);
    const isUndone = sent?.kind === "rollback" && answer.said === refusalNamed(ALREADY_ROLLED_BACK);
    return isUndone ? { verdict: "ok", said: answer.said } : answer;
  }
  const { balance, transactions } = success.parse(parsed(reply.text));
  if (sent && transactions?.length) {
    const ours = transactions.find(({ id_provider: id }) => id.toLowerCase() === sent.id);
    if (!ours) return { verdict: "unknown", said: "The answer to another request" };
    // An empty id says that nothing was undone. That is right only for a bet which may never have arrived.
    if (sent.kind === "rollback" && ours.id === "" && !sent.unused)
      return { verdict: "no-such-transaction", said: `${OK}, with nothing to undo` };
  }
  // A repeat is answered with the balance of the first time.
  return { verdict: "ok", said: OK, balance: sent?.mayBeRepeat ? undefined : toMinorUnits(balance, party.decimals) };
}

const accountOf = ({ user, currency }: Party): object => ({ account_id: user, currency });

/** The path and the body. No amount may be 0, so a lost round has no win, and is only finished. */
function callFor(party: Party, transaction: Transaction): [string, object] {
  const { id, kind, roundId, amount, refersTo, closesRound: finished } = transaction;
  if (kind === "win" && amount === 0) return ["/finish", { ...accountOf(party), round_id: roundId }];
  const about = { ...accountOf(party), game_id: party.game, finished };
  if (kind === "rollback") {
    const transactions = [{ id_provider: id, type: kind, original_id_provider: refersTo }];
    return ["/rollback", { ...about, round_id_provider: roundId, transactions }];
  }
  const transactions = [{ id_provider: id, type: kind, amount: toDecimal(amount, party.decimals) }];
  return ["/betwin", { ...about, round_id: roundId, transactions }];
}

export async function wallet({ sharedSecret, post }: WalletTransport): Promise<CasinoWallet> {
  const secret = await sharedSecret();

  async function call(path: string, fields: object, party: Party, sent?: Transaction): Promise<WalletAnswer> {
    if (secret === undefined) return { verdict: "unknown", said: "Not sent, since no secret has been set" };
    const body = JSON.stringify(fields);
    const posting = post(path, { [SIGNATURE_HEADER]: signatureOf(body, secret) }, body);
    return answerTo(posting, (reply) => read(reply, party, sent));
  }

  async function sendWinnings(party: Party, transaction: Transaction, issueId: string): Promise<WalletAnswer> {
    if (transaction.kind !== "win")
      return { verdict: "forbidden", said: "Not sent, since /freespins/finish cannot be undone" };
    const fields = { issue_id: issueId, amount: toDecimal(transaction.amount, party.decimals) };
    const answer = await call("/freespins/finish", fields, party, transaction);
    // The protocol repeats this call until it gets a 200, whatever the refusal.
    return answer.verdict === "ok" ? answer : { verdict: "unknown", said: answer.said };
  }

  return {
    balance: (party) => call("/balance", { ...accountOf(party), game_id: party.game }, party),
    async send(party, transaction) {
      if (transaction.freeRounds) return sendWinnings(party, transaction, transaction.freeRounds.reference);
      if (transaction.kind === "rollback" && transaction.amount === 0)
        return { verdict: "ok", said: "Not sent, since a lost round has no win to undo" };
      return call(...callFor(party, transaction), party, transaction);
    },
  };
}
