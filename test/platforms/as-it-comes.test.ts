// Answers and settings as real casinos write them.

import { createPublicKey, generateKeyPairSync } from "node:crypto";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { toMinorUnits } from "../../functions/features/wallets/hub88/amounts.ts";
import { hub88 } from "../../functions/features/wallets/hub88/protocol.ts";
import { signatureOf } from "../../functions/features/wallets/hub88/signature.ts";
import { casinoWallet } from "../../functions/features/wallets/wallet.ts";
import { parseConfig } from "../../functions/setup.ts";
import { verdict } from "../support/callers.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { newKeyPair, startCasino } from "./casino.ts";

let casino;
let player;
beforeAll(async () => {
  casino = await startCasino();
});
afterAll(() => casino.stop());
beforeEach(async () => {
  player = await casino.launch();
  casino.logs.length = 0;
});

const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];
const configWith = (settings) => parseConfig({ platforms: { acme: { ...casino.wallet.settings, ...settings } } });

/** Books the call, and answers RS_OK with a balance of €1,234.56 and the fields that `echo` makes of the request. */
const answering =
  (echo) =>
  ({ book, response, body }) => {
    book();
    response.end(`{"balance":1.23456E8,${JSON.stringify({ status: "RS_OK", ...echo(body) }).slice(1)}`);
  };

it.each([
  ["1.23456E8", 123_456],
  ["1.23456e+8", 123_456],
  ["1E+8", 100_000],
  ["123456999.99", 123_456],
  ["1234569999E-1", 123_456],
  ["0E-8", 0],
  ["-0.0", 0],
  ["-0.5", -1],
  ["-1.5E3", -2],
  ["9.007199254740989E18", 9_007_199_254_740_989],
  ["1E400", Number.MAX_SAFE_INTEGER],
  ["1E999999999", undefined],
  ["1,000", undefined],
  ["NaN", undefined],
  ["null", undefined],
])("reads a balance of %s as %s cents", (text, cents) => {
  expect(toMinorUnits(text, 2)).toBe(cents);
});

describe("RS_OK", () => {
  it.each([
    ["in other case", (sent) => ({ request_uuid: sent.request_uuid.toUpperCase(), currency: "eur" })],
    ["padded", (sent) => ({ user: `${sent.user.toUpperCase()} ` })],
    ["null", () => ({ request_uuid: null, user: null, currency: null })],
    ["empty", () => ({ request_uuid: "", user: "", currency: "" })],
  ])("with echoes that are %s confirms a bet, and gives the balance", async (_, echo) => {
    casino.wallet.next("bet", answering(echo));
    expect([(await player.post(...DEAL)).wallet.balance, casino.alarms()]).toEqual([123_456, []]);
  });

  it("may give a user's id as a number, in Java's notation too", async () => {
    const numbered = await casino.launch({ user: "12345678" });
    const as =
      (user) =>
      ({ response }) =>
        response.end(`{"status":"RS_OK","user":${user},"balance":5000}`);
    casino.wallet.next("balance", as("1.2345678E7"), as("12345679"));
    expect([(await numbered.get("/wallet")).wallet.balance, casino.alarms()]).toEqual([5, []]);
    await numbered.get("/wallet");
    expect(casino.alarms()).toEqual(["PlatformWrongWallet"]);
  });

  it.each([
    [{ user: "someone-else" }, ["PlatformWrongWallet"]],
    [{ currency: "USD" }, ["PlatformWrongWallet"]],
    [{ request_uuid: "another" }, []],
  ])("for %o confirms no bet, and its balance is not shown", async (echo, alarms) => {
    await player.get("/wallet");
    casino.wallet.next(
      "bet",
      answering(() => echo),
    );
    expect([verdict(await player.tryPost(...DEAL)), casino.alarms()]).toEqual(["503 try-again", alarms]);
    casino.wallet.next(
      "balance",
      answering(() => ({ user: "someone-else" })),
    );
    expect((await player.get("/wallet")).wallet.balance).toBe(100_000);
    await casino.work();
    expect([player.gain(), (await player.get(MACHINE)).round]).toEqual([0, null]);
  });

  it("for another user leaves a win owed", async () => {
    const { round } = await player.post(...DEAL);
    casino.wallet.next(
      "win",
      answering(() => ({ user: "someone-else" })),
    );
    await player.post(`${atRound(round)}/draw`, { positions: [] });
    expect([await casino.waiting("pending"), casino.alarms()]).toMatchObject([
      [{ type: "win", lastAnswer: "RS_OK for another user" }],
      ["PlatformWrongWallet"],
    ]);
  });
});

it("keeps another user's balance out of a refusal", async () => {
  casino.wallet.next("bet", ({ response }) =>
    response.end('{"status":"RS_ERROR_NOT_ENOUGH_MONEY","user":"someone-else","balance":7000}'),
  );
  const { body } = await player.tryPost(...DEAL);
  expect([body.code, body.needed, body.available]).toEqual(["insufficient-funds", 500, undefined]);
});

it.each([
  ["https://wallet.example/w?brand=3", "https://wallet.example/w/user/balance?brand=3"],
  ["https://wallet.example/w/?next=/", "https://wallet.example/w/user/balance?next=/"],
  [" https://wallet.example/w \n", "https://wallet.example/w/user/balance"],
  ["https://wallet.example/w/\u00a0", "https://wallet.example/w/user/balance"],
  ["https://wallet.example", "https://wallet.example/user/balance"],
])("calls a walletUrl of %j at %s", async (walletUrl, expected) => {
  const called = [];
  const fetch = async (url) => called.push(url) && new Response("{}");
  const wallet = await casinoWallet({ ...casino.runtime, config: configWith({ walletUrl }), fetch }, "acme");
  await wallet.balance({ user: "anna", currency: "EUR", decimals: 2 });
  expect(called).toEqual([expected]);
});

it.each([
  [new Error("bad port"), "blocks this port"],
  [Object.assign(new Error("certificate has expired"), { code: "CERT_HAS_EXPIRED" }), "CERT_HAS_EXPIRED"],
])("says why a wallet cannot be reached: %s", async (cause, said) => {
  const fetch = () => Promise.reject(new TypeError("fetch failed", { cause }));
  const wallet = await casinoWallet({ ...casino.runtime, fetch }, "acme");
  expect((await wallet.balance({ user: "anna", currency: "EUR", decimals: 2 })).said).toContain(said);
});

describe("a platform's publicKey", () => {
  const [old, next] = [newKeyPair(), newKeyPair()];
  const pem = old.publicKey;

  it.each([
    ["spaces for line breaks", pem.replaceAll("\n", " ")],
    ["\\n for line breaks", pem.replaceAll("\n", "\\n")],
    ["\\r\\n for line breaks", pem.replaceAll("\n", "\\r\\n")],
    ["no line breaks", pem.replaceAll("\n", "")],
    ["indented lines from Windows", `  ${pem.replaceAll("\n", "\r\n  ")}`],
    ["the PKCS #1 form", createPublicKey(pem).export({ type: "pkcs1", format: "pem" })],
  ])("is read with %s", (_, publicKey) => {
    expect(configWith({ publicKey }).platforms.acme.publicKey).toEqual([pem]);
  });

  it.each([
    ["two in one string", pem + next.publicKey, "publicKey: holds more than one PEM. Give several keys as a list"],
    ["a private key beside it", old.privateKey + pem, "publicKey: holds a private key"],
    ["a line missing", pem.split("\n").toSpliced(2, 1).join("\n"), "publicKey: must be the platform's RSA public key"],
    ["an empty list", [], "platforms.acme.publicKey: "],
    [
      "another kind of key in a list",
      [pem, generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" })],
      "publicKey.1: must be the platform's RSA public key",
    ],
  ])("is refused with %s", (_, publicKey, message) => {
    expect(() => configWith({ publicKey })).toThrow(message);
  });

  it("can be a list, of which any may sign", () => {
    const body = '{"operator_id":1}';
    const accepts = (publicKey, { privateKey }) =>
      hub88.authenticate(
        configWith({ publicKey }).platforms.acme,
        [],
        signatureOf(body, privateKey),
        Buffer.from(body),
      ) === null;
    const both = [pem, next.publicKey];
    expect([accepts(both, old), accepts(both, next), accepts([next.publicKey], old)]).toEqual([true, true, false]);
  });
});
