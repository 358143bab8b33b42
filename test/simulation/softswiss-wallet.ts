// The same casino behind SOFTSWISS's calls. Each is checked by that protocol's rules, and then booked as Hub88's would be.
import { winIdOf } from "../../domain/account/platform.ts";
import { BODIES, refusal, textOf, unitsIn } from "../platforms/softswiss-books.ts";
import { CasinoWallet } from "./casino-wallet.ts";

const API_CODES = {
  NOT_ENOUGH_MONEY: 100,
  INVALID_TOKEN: 101,
  LIMIT_REACHED: 105,
  TOKEN_EXPIRED: 107,
  USER_DISABLED: 110,
  WRONG_SYNTAX: 400,
  DUPLICATE_TRANSACTION: 409,
  TRANSACTION_DOES_NOT_EXIST: 409,
  UNKNOWN: 500,
  NEWLY_INVENTED: 999,
};

export class SoftswissWallet extends CasinoWallet {
  protocol = "softswiss";
  /** By `issue_id`: `{user, currency, granted, cancelled, sent, credited}`. The casino enters one before it asks for it. */
  issues = new Map();
  /** By transaction: the voided winnings that no call can take back, and that staff settled by hand. */
  settledByHand = new Map();
  #calls = 0;
  /** By transaction, since a repeat is answered with the balance of the first time. */
  #firstBalances = new Map();

  /** There are no sessions, so the account stands for one. */
  tokenFor = (user) => `account-${user}`;

  /** A void does not undo `/finish`, which counts for as long as a bet of its round stands. */
  standing(type, round, user) {
    const found = super.standing(type, round, user);
    return found.filter(({ body }) => body.amount > 0 || super.standing("bet", round, user).length > 0);
  }

  /** A win names no bet here, so it is given one that stands. */
  #betUnder(id, round, user) {
    const bet = this.standing("bet", round, user).find(({ rollbackSent }) => !rollbackSent);
    return this.transactions.get(id)?.body.reference_transaction_uuid ?? bet?.body.transaction_uuid ?? "none";
  }

  isUnderAWin() {
    return false;
  }

  read(url, sent) {
    const path = Object.keys(BODIES).findLast((each) => url.endsWith(each));
    if (!BODIES[path]?.safeParse(sent).success) throw new Error(`${JSON.stringify(sent)} does not fit ${url}`);
    if (sent.issue_id) {
      const { user } = this.issues.get(sent.issue_id) ?? {};
      const party = { token: this.tokenFor(user), supplier_user: `${this.name}:${user}`, user };
      return ["winnings", { ...party, issue: this.issues.get(sent.issue_id), amount: Number(unitsIn(sent.amount)) }];
    }
    const { account_id: user, currency } = sent;
    const [round, playerId] = [sent.round_id ?? sent.round_id_provider, `${this.name}:${user}`];
    const game_code = sent.game_id ?? this.gameOf(round);
    const party = { token: this.tokenFor(user), request_uuid: ++this.#calls, game_code, supplier_user: playerId, user };
    if (path === "/balance") return ["balance", party];

    const lostRound = { id_provider: winIdOf(playerId, round), type: "win", amount: "0" };
    const [{ id_provider: id, type, amount, original_id_provider: original }] = sent.transactions ?? [lostRound];
    const transaction = { ...party, transaction_uuid: id, round, round_closed: sent.finished ?? true };
    if (type === "rollback") return [type, { ...transaction, reference_transaction_uuid: original }];
    const payment = { ...transaction, amount: Number(unitsIn(amount)), currency, is_free: false };
    return [
      type,
      type === "bet" ? payment : { ...payment, reference_transaction_uuid: this.#betUnder(id, round, user) },
    ];
  }

  sent(type, body) {
    if (type !== "winnings") return super.sent(type, body);
    const { issue, amount } = body;
    if (!issue || issue.cancelled) return "is for an issue that is unknown or cancelled";
    issue.sent ??= amount;
    return issue.sent !== amount && "changed when it was sent again";
  }

  book(type, body) {
    if (type !== "winnings") return super.book(type, body);
    if (body.issue.credited === undefined) this.move(body.issue, body.amount);
    body.issue.credited ??= body.amount;
    return "RS_OK";
  }

  reply(status, { token, transaction_uuid: id, reference_transaction_uuid: earlier, amount }) {
    const now = this.balanceOf(this.sessions.get(token) ?? {}) ?? 0n;
    if (status !== "RS_OK") {
      const { body, ...http } = refusal(API_CODES[status.replace("RS_ERROR_", "")], now);
      return Response.json(body, http);
    }
    if (id === undefined || amount === 0) return Response.json({ balance: textOf(now) });
    if (!this.#firstBalances.has(id)) this.#firstBalances.set(id, now);
    const undidNothing = amount === undefined && !this.transactions.get(earlier)?.booked;
    const transactions = [{ id_provider: id, id: undidNothing ? "" : `our-${id}` }];
    return Response.json({ balance: textOf(this.#firstBalances.get(id)), transactions });
  }

  replyToAnother({ token }) {
    const transactions = [{ id_provider: "an-earlier-one", id: "1" }];
    return Response.json({ balance: textOf(this.balanceOf(this.sessions.get(token)) ?? 0n), transactions });
  }
}
