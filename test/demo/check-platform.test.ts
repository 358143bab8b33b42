import { createPublicKey, verify } from "node:crypto";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openBooks, UNIT } from "../../cli/local/demo/books.ts";
import { answerCall } from "../../cli/local/demo/hub88/wallet.ts";
import { checkWallet } from "../../functions/features/casinos/wallet-check/check-wallet.ts";
import { testWallet } from "../../functions/features/casinos/wallet-check/test-wallet.ts";
import { walletCheck } from "../../functions/features/wallets/hub88/cases.ts";
import { startBackend } from "../support/backend.ts";

const PLAYER = { token: "a-test-token", user: "alice", currency: "EUR", game: "deuces-wild" };
let backend;
let books;
let ourKey;

beforeAll(async () => {
  backend = await startBackend();
  books = openBooks(join(backend.folder, "casino.jsonl"), [{ user: "alice", currency: "EUR", balance: 1000 * UNIT }]);
  books.record({ type: "session", ...PLAYER });
  const publicKey = createPublicKey(books.privateKey).export({ type: "spki", format: "pem" });
  const acme = { protocol: "hub88", operatorId: 1, walletUrl: "http://127.0.0.1:1", publicKey };
  backend = { ...backend, ...(await backend.another({ platforms: { acme } })) };
  ourKey = (await backend.anyone.get("/platforms/acme/public-key")).publicKey;
});
afterAll(() => backend.stop());

const alice = () => books.players.get("alice");
const move = (change) => books.record({ type: "deposit", user: "alice", change });
const ok = ({ request_uuid }) => ({ status: "RS_OK", request_uuid, ...alice() });
const isRepeat = ({ body }) => books.transactions.has(body.transaction_uuid);
const undoneBy = (body) => books.transactions.get(body.reference_transaction_uuid);
const hasHad = (type, { round }) =>
  [...books.transactions.values()].some((each) => each.type === type && each.round === round);
const NO = { status: "RS_ERROR_UNKNOWN" };

/** Checks the demo's wallet, with `fault` in its way. What that returns, if anything, replaces the right answer. */
async function check(fault, { stake = 100, isCancelled = undefined, ...player } = {}) {
  async function fetch(url, { headers, body: text }) {
    const [path, body] = [new URL(url).pathname, JSON.parse(text)];
    const isSigned = verify("sha256", Buffer.from(text), ourKey, Buffer.from(headers["x-hub88-signature"], "base64"));
    const book = () => answerCall(books, path, body);
    const answer = fault({ kind: path.split("/").at(-1), body, book, isSigned });
    return Response.json(answer || (isSigned ? book() : { status: "RS_ERROR_INVALID_SIGNATURE" }));
  }
  const wallet = await testWallet({ ...backend.runtime, fetch }, "acme", { ...PLAYER, ...player });
  const before = alice().balance;
  const result = wallet.refused ? wallet : await checkWallet(wallet, stake, isCancelled);
  if (result.refused) throw new Error(result.detail);
  const { ok, checks } = result;
  const failed = checks.filter((each) => !each.ok);
  return {
    ok,
    checks,
    failed: failed.map(({ name }) => name),
    first: failed[0]?.detail,
    off: alice().balance - before,
  };
}

it("a right wallet passes every case", async () => {
  const result = await check(() => {});
  expect(result).toMatchObject({ ok: true, failed: [], off: 0 });
  expect(result.checks).toHaveLength(walletCheck.cases.length + 2);
});

it("so does one that confirms an unknown rollback, if it then keeps that bet out", async () => {
  const barred = new Set();
  const result = await check(({ kind, body }) => {
    if (barred.has(body.transaction_uuid)) return { status: "RS_ERROR_UNKNOWN" };
    if (kind !== "rollback" || books.transactions.has(body.reference_transaction_uuid)) return;
    barred.add(body.reference_transaction_uuid);
    return ok(body);
  });
  expect(result).toMatchObject({ ok: true, off: 0 });
});

it.each([
  [
    "debits a repeated bet again",
    (call) => void (call.kind === "bet" && isRepeat(call) && call.book().status === "RS_OK" && move(-call.body.amount)),
    ["repeated-bet"],
    "changed the balance by EUR -1.00, not by EUR 0.00",
  ],
  [
    "credits a repeated win again",
    (call) => void (call.kind === "win" && isRepeat(call) && move(call.body.amount)),
    ["repeated-win"],
    "changed the balance by EUR 1.00",
  ],
  [
    "takes a true repeat for a duplicate",
    (call) => isRepeat(call) && { status: "RS_ERROR_DUPLICATE_TRANSACTION" },
    ["repeated-bet", "repeated-win", "rollback"],
    "got RS_ERROR_DUPLICATE_TRANSACTION, where it should get RS_OK",
  ],
  ["takes any known id for a repeat", (call) => isRepeat(call) && ok(call.body), ["reused-id"], "got RS_OK"],
  [
    "confirms an unknown rollback and then books the bet",
    ({ kind, body }) => kind === "rollback" && !books.transactions.has(body.reference_transaction_uuid) && ok(body),
    ["unknown-rollback"],
    "whose rollback had been confirmed changed the balance",
  ],
  [
    "confirms rollbacks and does nothing",
    ({ kind, body }) => kind === "rollback" && ok(body),
    ["rollback", "changed-bets", "void", "unknown-rollback"],
    "changed the balance by EUR 0.00, not by EUR 1.00",
  ],
  [
    "lets a player overdraw",
    ({ kind, body, book }) => {
      if (kind !== "bet" || body.amount <= alice().balance) return;
      move(body.amount);
      book();
      move(-body.amount);
      return ok(body);
    },
    ["too-little-money"],
    "should get RS_ERROR_NOT_ENOUGH_MONEY",
  ],
  [
    "refuses a win of 0",
    ({ body }) => body.amount === 0 && { status: "RS_ERROR_WRONG_TYPES" },
    ["lost-round"],
    "A win of 0",
  ],
  [
    "will not undo a win",
    ({ kind, body }) => kind === "rollback" && undoneBy(body)?.type === "win" && NO,
    ["void"],
    "The rollback of a win got RS_ERROR_UNKNOWN",
  ],
  [
    "will not undo a closed round's bet",
    ({ kind, body }) => kind === "rollback" && undoneBy(body)?.type === "bet" && hasHad("win", body) && NO,
    ["void"],
    "The rollback of a closed round's bet got RS_ERROR_UNKNOWN",
  ],
  [
    "takes no bet after round_closed",
    ({ kind, body }) => kind === "bet" && hasHad("rollback", body) && NO,
    ["changed-bets"],
    "A new bet after round_closed got RS_ERROR_UNKNOWN",
  ],
  ["checks no signature", ({ book }) => book(), ["wrong-signature"], "where it should get a refusal"],
  [
    "checks no token",
    ({ body }) => void Object.assign(body, { token: PLAYER.token }),
    ["unknown-token"],
    "INVALID_TOKEN",
  ],
  [
    "answers a win with the balance from before it",
    ({ kind, body, book }) => kind === "win" && body.amount === UNIT && { ...ok(body), status: book().status },
    ["repeated-win"],
    "where /user/balance then gave",
  ],
  ["is in another currency", ({ book }) => ({ ...book(), currency: "SEK" }), ["balance"], "RS_OK for another currency"],
])("a wallet that %s is told so, and keeps its balance", async (_, fault, failed, words) => {
  expect(await check(fault)).toMatchObject({ ok: false, failed, first: expect.stringContaining(words), off: 0 });
});

it("stops, and says what to set right, once money cannot be put back", async () => {
  const { checks, failed, off } = await check(({ kind, body, book }) => {
    if (kind === "bet" && book()) move(-1000);
    return kind === "rollback" && { status: "RS_ERROR_UNKNOWN", request_uuid: body.request_uuid };
  });
  expect([failed, off]).toEqual([["bet-and-win", "not-played", "balance-kept"], -UNIT - 1000]);
  expect(checks.at(-1).detail).toMatch(
    /had EUR 1,000.00 and now has EUR 998.99.*No rollback was confirmed for [\w-]{36}/,
  );
});

it("stops after the case in hand when it is cancelled", async () => {
  expect(await check(() => {}, { isCancelled: () => true })).toMatchObject({
    ok: false,
    failed: ["not-played"],
    off: 0,
  });
});

it("moves nothing for a wrong token, a poor player or an unknown currency", async () => {
  const booked = books.transactions.size;
  expect((await check(() => {}, { token: "another-token" })).first).toBe("/user/balance got RS_ERROR_INVALID_TOKEN.");
  await expect(check(() => {}, { stake: 50_000 })).rejects.toThrow("the cases need EUR 2,000.00");
  await expect(check(() => {}, { currency: "SEK" })).rejects.toThrow("EUR, USD");
  expect(books.transactions.size).toBe(booked);
});
