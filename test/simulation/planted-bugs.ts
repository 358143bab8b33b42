// Mistakes that someone could make in the product, made on its behalf at the SDK client or at `fetch`. `caughtBy` is the
// invariant that has to notice, and `weather` brings on the fault under which the mistake shows. `rings` are
// the product's own alarms for it, which would end the run before that invariant is reached. With `plays`, everyone plays
// that one game.

import { stateMac } from "../../functions/core/keys/state-mac.ts";
import { macOf } from "../../functions/store/commit-item.ts";
import { pack } from "../../functions/store/packing.ts";
import { TOKEN_MARK } from "./casino-wallet.ts";
import { CALM } from "./faults.ts";
import { playDeucesWild } from "./players.ts";

const unconditional = ({ ConditionExpression, ExpressionAttributeNames, ExpressionAttributeValues, ...put }) => put;

function changingWrites(change) {
  return (input, send) => send(input.TransactItems ? { TransactItems: input.TransactItems.flatMap(change) } : input);
}

const omitting = (prefix) => changingWrites((action) => (action.Put?.Item.pk?.startsWith(prefix) ? [] : action));

export const PLANTED_BUGS = {
  "an account's commit is put without its condition": {
    caughtBy: "chain",
    send: changingWrites((action) =>
      action.Put?.Item.stream?.startsWith("account#") ? { Put: unconditional(action.Put) } : action,
    ),
  },
  "a failed condition is believed without the lost-reply check": {
    caughtBy: "exactly once",
    send(input, send, invocation) {
      const isTheCheck = input.Key?.stream && /POST \/(holdem|deuces-wild)/.test(invocation.name);
      return isTheCheck ? {} : send(input);
    },
  },
  "the idempotency receipt is left out of the transaction": { caughtBy: "exactly once", send: omitting("receipt#") },
  "no alarm is set for the timekeeper": { caughtBy: "ending", send: omitting("agenda#") },
  "a command takes its time from the commits that it has read": {
    caughtBy: "clock",
    needsWrongClock: true,
    async send(input, send, invocation, { scheduler }) {
      const output = await send(input);
      const head = input.Limit === 1 && output.Items?.[0];
      if (head?.stream) invocation.aheadMs = Math.max(invocation.aheadMs, head.at - scheduler.now());
      return output;
    },
  },
  "a failed condition is believed beside a conflict": {
    caughtBy: "exactly once",
    weather: { write: 0.3, weights: { "late write": 1, throttled: 0.01 } },
    cancelled(error) {
      const CancellationReasons = error.CancellationReasons.filter(({ Code }) => Code !== "TransactionConflict");
      return Object.assign(error, { CancellationReasons });
    },
  },
  "a cached state is believed whatever its seal": {
    caughtBy: "money",
    weather: { edit: 0.05 },
    edited: (item, { keys }) => ({ ...item, seal: macOf({ stateMac: stateMac(keys.exports) }, item) }),
  },
  "a packed state holds a casino's token": {
    caughtBy: "secrecy",
    send(input, send) {
      const item = input.TransactItems?.[0].Put?.Item;
      if (item?.state) item.state = pack(JSON.stringify({ token: TOKEN_MARK }));
      return send(input);
    },
  },
  "a request has no budget": {
    caughtBy: "patience",
    withCasinos: true,
    weather: { stall: 0.3 },
    overrides: { elapsed: () => 0 },
  },
  "a bet that went unanswered is not rolled back": {
    withCasinos: true,
    caughtBy: "casino",
    weather: { casino: 0.3, casinoWeights: { "502 after": 1 } },
    call(type, body, casino) {
      const bet = type === "rollback" && casino.transactions.get(body.reference_transaction_uuid);
      return bet && !bet.confirmed ? { pretends: "RS_OK" } : {};
    },
  },
  "a win is sent again under a new id": {
    withCasinos: true,
    caughtBy: "casino",
    weather: { casino: 0.3, casinoWeights: { "502 after": 1 } },
    call: (type, body, casino) =>
      type === "win" && casino.transactions.has(body.transaction_uuid)
        ? { body: { ...body, transaction_uuid: body.request_uuid } }
        : {},
  },
  "the held winnings of free rounds are never sent": {
    withCasinos: true,
    plays: playDeucesWild,
    caughtBy: "casino",
    call: (type) => (type === "winnings" ? { pretends: "RS_OK" } : {}),
  },
  "a grant of free rounds is not listed for expiry": {
    caughtBy: "free rounds",
    plays: playDeucesWild,
    send: omitting("grant-expiry#"),
  },
  "a witness is sent a proof that lacks a hash": {
    caughtBy: "witnesses",
    toWitness: (body) => body.replace(/\n.{43}=\n/, "\n"),
  },
  "a cosignature is kept without being verified": {
    caughtBy: "witnesses",
    send(input, send, _invocation, { witnesses: [witness] }) {
      if (input.Item?.pk !== "witnesses#log") return send(input);
      const state = JSON.parse(input.Item.state);
      for (const { lines } of state.offers) lines[witness.key] &&= witness.cosign("another\n1\ntext\n");
      return send({ ...input, Item: { ...input.Item, state: JSON.stringify(state) } });
    },
  },
  "a change to a platform is not made known to other processes": {
    withCasinos: true,
    caughtBy: "platforms",
    send: (input, send, _invocation, { weather }) =>
      weather === CALM ? send(input) : omitting("platforms#mark")(input, send),
  },
  "a card is dealt before the debit is confirmed": {
    withCasinos: true,
    caughtBy: "debit first",
    call: (type) => ({ answersAhead: type === "bet" }),
  },
  "the projector adds up a batch without noting how far it has come": {
    caughtBy: "reconcile",
    rings: ["DayUnbalanced", "DayAmended"],
    async send(input, send, _invocation, world) {
      const [first, ...pages] = input.TransactItems ?? [];
      if (first?.Put?.Item.pk !== "books#progress" || pages.length === 0 || world.hasHad("batch counted twice"))
        return send(input);
      const { Item: _next, ...condition } = first.Put;
      const Key = { pk: "books#progress", sk: "-" };
      const output = await send({ TransactItems: [{ ConditionCheck: { ...condition, Key } }, ...pages] });
      world.count("faults: batch counted twice");
      return output;
    },
  },
};
