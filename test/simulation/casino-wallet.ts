import { isDeepStrictEqual } from "node:util";
import { json } from "./casino-faults.ts";

/** The protocol counts in 1/100,000 of the main unit. */
const UNITS = { EUR: 1000, JPY: 100_000 };
export const unitsOf = (amount, currency) => amount * UNITS[currency];

/** The start of every session token, by which one is noticed where it must not be. */
export const TOKEN_MARK = "casino-session-";

const EVERY_CALL = ["token", "request_uuid", "game_code", "supplier_user", "user"];
const TRANSACTION = [...EVERY_CALL, "transaction_uuid", "round", "round_closed"];
const FIELDS = {
  balance: EVERY_CALL,
  bet: [...TRANSACTION, "amount", "currency", "is_free"],
  win: [...TRANSACTION, "amount", "currency", "is_free", "reference_transaction_uuid"],
  rollback: [...TRANSACTION, "reference_transaction_uuid"],
};

const contentOf = ({ request_uuid: _each, ...content }) => content;

/** A casino's own books behind Hub88's wallet API, written from the protocol and with none of the product's code. */
export class CasinoWallet {
  protocol = "hub88";
  /** By `user/currency`, as BigInts: a balance can hold parts of a minor unit. */
  balances = new Map();
  /** By token: `{user, currency, expired}`. A token is here from when its launch was answered. */
  sessions = new Map();
  /** By id, all that was ever sent: `{type, body, booked, confirmed, undone, rollbackSent}`. */
  transactions = new Map();
  #requests = new Set();

  /** One that `remembersRollbacks` accepts the rollback of an unknown bet, and refuses that bet if it comes after all. */
  constructor(name, { remembersRollbacks, gameOf }) {
    Object.assign(this, { name, remembersRollbacks, gameOf });
  }

  move({ user, currency }, units) {
    const key = `${user}/${currency}`;
    this.balances.set(key, (this.balances.get(key) ?? 0n) + BigInt(units));
  }

  balanceOf({ user, currency }) {
    return this.balances.get(`${user}/${currency}`);
  }

  /** The bets or wins that are in the books and not rolled back. */
  standing(type, round, user) {
    return [...this.transactions.values()].filter(
      (each) =>
        each.type === type && each.booked && !each.undone && each.body.round === round && each.body.user === user,
    );
  }

  #faultOfReference(type, body) {
    const earlier = this.transactions.get(body.reference_transaction_uuid);
    // A crash can come between storing a bet and sending it.
    if (!earlier) return type === "win" && "refers to a bet that was never sent";
    if (["token", "round", "user"].some((name) => earlier.body[name] !== body[name]))
      return "has another token, round or user than what it refers to";
    if (type === "win") {
      if (!body.round_closed) return "does not close its round";
      return !(earlier.type === "bet" && earlier.booked && !earlier.rollbackSent) && "refers to no bet that stands";
    }
    if (earlier.type === "win") return !earlier.confirmed && "undoes a win that was not confirmed";
    return this.isUnderAWin(body) && "undoes a bet while its win stands";
  }

  isUnderAWin({ round, user, reference_transaction_uuid: bet }) {
    return this.standing("win", round, user).some(({ body }) => body.reference_transaction_uuid === bet);
  }

  /** The type and the body of a call. */
  read(url, sent) {
    return [url.split("/").at(-1), sent];
  }

  #faultOf(type, body) {
    const missing = FIELDS[type]?.find((name) => body[name] === undefined);
    if (!FIELDS[type] || missing) return `lacks ${missing ?? "a known path"}`;
    if (this.#requests.has(body.request_uuid)) return "repeats a request_uuid";
    const session = this.sessions.get(body.token);
    if (session?.user !== body.user) return "has no token that this user was launched with";
    if (body.supplier_user !== `${this.name}:${body.user}`) return "names another player";
    if (type === "balance") return false;
    if (body.game_code !== this.gameOf(body.round)) return "names another game";
    const isWhole = body.currency === session.currency && body.amount % UNITS[body.currency] === 0;
    if (type !== "rollback" && !(isWhole && body.amount >= (type === "bet" && !body.is_free ? 1 : 0)))
      return "has a wrong amount";
    if (body.is_free && (!body.reward_uuid || (type === "bet" && body.amount > 0))) return "is free only in part";
    const known = this.transactions.get(body.transaction_uuid);
    if (!known) return type !== "bet" && this.#faultOfReference(type, body);
    if (known.type !== type || !isDeepStrictEqual(known.body, contentOf(body))) return "changed when it was sent again";
    return type === "bet" && known.rollbackSent && "is a bet that was abandoned";
  }

  /** Notes a call as it leaves, whatever becomes of it. Returns how it breaks the protocol, if it does. */
  sent(type, body) {
    const fault = this.#faultOf(type, body);
    this.#requests.add(body.request_uuid);
    if (type !== "balance" && !this.transactions.has(body.transaction_uuid))
      this.transactions.set(body.transaction_uuid, { type, body: contentOf(body) });
    const earlier = type === "rollback" && this.transactions.get(body.reference_transaction_uuid);
    if (earlier) earlier.rollbackSent = true;
    return fault;
  }

  #bet({ token, amount, transaction_uuid: id }, session) {
    const isUndone = ({ type, booked, body }) =>
      type === "rollback" && booked && body.reference_transaction_uuid === id;
    if (this.remembersRollbacks && [...this.transactions.values()].some(isUndone)) return "RS_ERROR_UNKNOWN";
    if (this.sessions.get(token).expired) return "RS_ERROR_TOKEN_EXPIRED";
    if (this.balanceOf(session) < amount) return "RS_ERROR_NOT_ENOUGH_MONEY";
    this.move(session, -amount);
    return "RS_OK";
  }

  #rollback(body, session) {
    const earlier = this.transactions.get(body.reference_transaction_uuid);
    if (!earlier?.booked) return this.remembersRollbacks ? "RS_OK" : "RS_ERROR_TRANSACTION_DOES_NOT_EXIST";
    if (!earlier.undone) this.move(session, earlier.type === "bet" ? earlier.body.amount : -earlier.body.amount);
    earlier.undone = true;
    return "RS_OK";
  }

  /** Carries out a call that has arrived, and returns its status. */
  book(type, body) {
    const session = this.sessions.get(body.token);
    if (!session) return "RS_ERROR_INVALID_TOKEN";
    if (type === "balance") return session.expired ? "RS_ERROR_TOKEN_EXPIRED" : "RS_OK";
    const transaction = this.transactions.get(body.transaction_uuid);
    if (transaction.booked) return "RS_OK";
    if (type === "win") this.move(session, body.amount);
    const status = type === "win" ? "RS_OK" : type === "bet" ? this.#bet(body, session) : this.#rollback(body, session);
    transaction.booked = status === "RS_OK";
    return status;
  }

  /** JSON.stringify cannot write a BigInt. */
  reply(status, { request_uuid, user, token }) {
    const session = this.sessions.get(token);
    const text = JSON.stringify({ status, request_uuid, user, currency: session?.currency });
    return json(status === "RS_OK" && session ? `${text.slice(0, -1)},"balance":${this.balanceOf(session)}}` : text);
  }

  replyToAnother(body) {
    return this.reply("RS_OK", { ...body, request_uuid: "an-earlier-request" });
  }
}
