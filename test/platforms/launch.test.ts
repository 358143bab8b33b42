import { verify } from "node:crypto";
import { afterAll, beforeAll, expect, it } from "vitest";
import { parseConfig } from "../../functions/setup.ts";
import { caller, verdict } from "../support/callers.ts";
import { MACHINE, playHoldem } from "../support/rounds.ts";
import { newKeyPair, startCasino } from "./casino.ts";

let casino;
beforeAll(async () => {
  casino = await startCasino({
    config: { guests: false },
    overrides: { newRsaKey: async () => newKeyPair().privateKey },
  });
});
afterAll(() => casino.stop());

const LAUNCH = { game_code: "holdem-bonus", currency: "EUR", user: "anna", token: "the casino's token" };
const fragmentOf = (url) => Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1)));

it("answers only what the platform has signed, for its own operator", async () => {
  const list = (fields, platform) => casino.ask("/game/list", fields, platform).then(verdict);
  expect([
    await list({ operator_id: "1", new_field: [] }),
    await list({ operator_id: 2 }),
    await list({ operator_id: undefined }),
    await list({}, "nobody"),
    await list({}, "constructor"),
  ]).toEqual(["200", "401 unauthenticated", "401 unauthenticated", "404 not-found", "404 not-found"]);
  for (const headers of [{}, { "x-hub88-signature": "AAAA" }]) {
    expect(
      verdict(await casino.anyone.tryPost("/platforms/acme/game/url", { operator_id: 1, ...LAUNCH }, headers)),
    ).toBe("401 unauthenticated");
  }
});

it("lists the games, and says which are switched off", async () => {
  await casino.staff.post("/admin/games/holdem-bonus/disable", { reason: "A test" });
  const { body } = await casino.ask("/game/list");
  await casino.staff.post("/admin/games/holdem-bonus/enable", { reason: "A test" });
  expect(body.map((game) => [game.game_code, game.enabled, game.category, game.freebet_support])).toEqual([
    ["holdem-bonus", false, "Table Games", false],
    ["deuces-wild", true, "Video Poker", true],
  ]);
  expect(Object.keys(body[0]).sort().join(" ")).toBe(
    "blocked_countries category enabled freebet_support game_code name platforms product url_background url_thumb",
  );
});

it("launches into the game with the page's options, and keeps the casino's token out of ours", async () => {
  const links = { lobby_url: "https://casino.example/?a=1&b=2#c", deposit_url: null };
  const { url } = (await casino.ask("/game/url", { ...LAUNCH, ...links, lang: "es", country: "ES", meta: {} })).body;
  const { token, ...options } = fragmentOf(url);
  expect(options).toEqual({ game: "holdem-bonus", lang: "es", lobbyUrl: links.lobby_url });
  expect(Buffer.from(token.split(".")[1], "base64url").toString()).not.toContain("casino's");
  expect(casino.wallet.calls).toEqual([]);
});

it.each([
  ["game_code", { game_code: "roulette" }],
  ["currency", { currency: "SEK" }],
  ["currency", { currency: "FUN" }],
  ["currency", { currency: "toString" }],
  ["token", { token: "short" }],
  ["user", { user: undefined }],
  ["user", { user: "a/b" }],
])("refuses a launch for its %s", async (path, fields) => {
  expect((await casino.ask("/game/url", { ...LAUNCH, ...fields })).body).toMatchObject({
    status: 400,
    errors: [{ path }],
  });
});

it.each([
  ["acmeapp://lobby", "acmeapp://lobby"],
  ["/lobby?from=game", "/lobby?from=game"],
  [" https://casino.example/my lobby\n", "https://casino.example/my lobby"],
  ["javascript:history.back()", undefined],
  [" JavaScript://%0Ahistory.back()", undefined],
  ["java\tscript:history.back()", undefined],
  ["data:text/html,x", undefined],
  ["casino.example/lobby", undefined],
  [`https://casino.example/${"x".repeat(2000)}`, undefined],
])("launches whatever the casino's links are, and passes on the safe ones (%#)", async (link, kept) => {
  const { url } = (await casino.ask("/game/url", { ...LAUNCH, lobby_url: link, deposit_url: link })).body;
  const { lobbyUrl, depositUrl } = fragmentOf(url);
  expect([lobbyUrl, depositUrl]).toEqual([kept, kept]);
});

it("gives demo play its play money, with guests off and no wallet call", async () => {
  const { url } = (await casino.ask("/game/url", { game_code: "deuces-wild", currency: "XXX" })).body;
  expect((await playHoldem(caller(casino.url, fragmentOf(url).token))).wallet.currency).toBe("FUN");
  expect(casino.wallet.calls).toEqual([]);
});

it("never lets a wallet be of both kinds", async () => {
  const terms = { amount: 1, reference: "r" };
  for (const playerId of [(await casino.launch()).playerId, "acme:never-launched"]) {
    const path = `/admin/players/${playerId}/wallets/EUR`;
    const answers = [
      await casino.staff.tryPost(`${path}/deposit`, terms),
      await casino.staff.tryPost(`${path}/withdraw`, terms),
      await casino.staff.tryPost(`${path}/adjust`, { ...terms, reason: "Goodwill" }),
      await casino.staff.tryPost("/admin/sessions", { playerId, currency: "EUR" }),
    ];
    expect(answers.map(verdict)).toEqual(Array(4).fill("422 platform-wallet"));
  }
  const before = await casino.another({ platforms: { acme: casino.wallet.settings } });
  const earlier = await before.player({ playerId: "other:old" });
  expect(verdict(await casino.ask("/game/url", { ...LAUNCH, user: "old" }, "other"))).toBe("422 platform-wallet");
  expect((await casino.staff.post(`${earlier.walletPath}/deposit`, terms)).wallet.balance).toBe(100_001);
});

it("links to one round of one player, for an hour, and to nothing else", async () => {
  const [player, stranger] = [await casino.launch(), await casino.launch()];
  const [{ round }, { round: another }] = [await playHoldem(player), await playHoldem(player)];
  const { transaction_uuid } = player.transactions()[0];
  const link = (fields, platform) => casino.ask("/game/round", fields, platform);
  expect(fragmentOf((await link({ transaction_uuid })).body.url).round).toBe(round.id);
  const inCapitals = await link({ transaction_uuid: transaction_uuid.toUpperCase() });
  expect(fragmentOf(inCapitals.body.url).round).toBe(round.id);
  const strangers = [
    await link({ user: stranger.user, round: round.id }),
    await link({ user: stranger.user, transaction_uuid }),
    await link({ transaction_uuid }, "other"),
  ];
  expect(strangers.map(verdict)).toEqual(Array(3).fill("404 not-found"));

  const viewer = caller(casino.url, fragmentOf((await link({ user: player.user, round: round.id })).body.url).token);
  expect((await viewer.get(`/rounds/${round.id}`)).round).toEqual(round);
  const others = [
    await viewer.tryGet(`/rounds/${another.id}`),
    await viewer.tryGet("/wallet"),
    await viewer.tryPost(`${MACHINE}/deal`),
  ];
  expect(others.map(verdict)).toEqual(Array(3).fill("403 forbidden"));
  casino.advance(3601);
  expect(verdict(await viewer.tryGet(`/rounds/${round.id}`))).toBe("401 token-expired");
});

it("changes our key in two steps, and signs with the old one until the second", async () => {
  const player = await casino.launch();
  const step = (name) => casino.staff.tryPost(`/admin/platforms/acme/key/${name}`, { reason: "Yearly" });
  async function signs(publicKey) {
    await player.get("/wallet");
    const { raw, signature } = player.calls().at(-1);
    return verify("sha256", Buffer.from(raw), publicKey, Buffer.from(signature, "base64"));
  }
  expect(verdict(await step("switch"))).toBe("409 wrong-phase");
  const { publicKey, nextPublicKey } = (await step("publish")).body;
  expect(await casino.anyone.get("/platforms/acme/public-key")).toEqual({ publicKey, nextPublicKey });
  expect([(await step("publish")).body.nextPublicKey, await signs(publicKey)]).toEqual([nextPublicKey, true]);
  expect((await step("switch")).body).toEqual({ publicKey: nextPublicKey });
  expect([await signs(publicKey), await signs(nextPublicKey)]).toEqual([false, true]);
});

it("passes a cashier's options on to the page, and takes only safe links", async () => {
  const wallet = { playerId: "bea", currency: "EUR" };
  const options = {
    game: "holdem-bonus",
    tableId: "tfun",
    lang: "de",
    lobbyUrl: "https://casino.example",
    depositUrl: "acmeapp://deposit",
  };
  const { token, launchUrl } = await casino.staff.post("/admin/sessions", { ...wallet, ...options });
  expect(fragmentOf(launchUrl)).toEqual({ token, ...options });
  expect(verdict(await casino.staff.tryPost("/admin/sessions", { ...wallet, depositUrl: "data:text/html,x" }))).toBe(
    "400 invalid-request",
  );
});

it.each([
  [{ walletUrl: "http://wallet.example" }, "walletUrl: must be an https:// URL"],
  [{ walletUrl: "http://127.0.0.1.example/" }, "walletUrl: must be an https:// URL"],
  [{ publicKey: "nonsense" }, "publicKey: must be the platform's RSA public key"],
  [{ walletUrl: "https://wallet.example/a b" }, "walletUrl: must have no space"],
  [{ walletUrl: "https://wallet.example/w\u200b" }, "walletUrl: must have no space or invisible character"],
  [{ timeoutSeconds: 11 }, "timeoutSeconds"],
])("refuses a platform's config of %o", (wrong, message) => {
  expect(() => parseConfig({ platforms: { acme: { ...casino.wallet.settings, ...wrong } } })).toThrow(
    `platforms.acme.${message}`,
  );
});
