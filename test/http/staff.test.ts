import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { caller, everything, key, verdict } from "../support/callers.ts";
import { atRound, dealDeucesWild, HEADS_UP, MACHINE } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

describe("tokens", () => {
  it("are needed everywhere but on the public routes and a casino's, and neither kind opens the other's", async () => {
    const player = await backend.player();
    const { paths } = await backend.anyone.get("/openapi.json");
    const open = [];
    for (const [template, methods] of Object.entries(paths)) {
      const path = template
        .slice(3)
        .replace("{currency}", "EUR")
        .replace(/\{\w+\}/g, "x");
      for (const method of Object.keys(methods)) {
        const send = async (who) => verdict(await (method === "get" ? who.tryGet(path) : who.tryPost(path)));
        if ((await send(backend.anyone)) !== "401 unauthenticated") open.push(template);
        else expect(await send(path.startsWith("/admin") ? player : backend.staff), path).toBe("401 unauthenticated");
      }
    }
    expect(open.sort()).toEqual([
      "/v1/games",
      "/v1/guests",
      "/v1/health",
      "/v1/log/checkpoint",
      "/v1/log/key",
      "/v1/log/tile/{path}",
      "/v1/log/witnesses",
      "/v1/openapi.json",
      "/v1/platforms/{name}/bet/levels",
      "/v1/platforms/{name}/freebet/prepaids/list",
      "/v1/platforms/{name}/freebet/rewards/cancel",
      "/v1/platforms/{name}/freebet/rewards/create",
      "/v1/platforms/{name}/freespins/cancel",
      "/v1/platforms/{name}/freespins/issue",
      "/v1/platforms/{name}/game/list",
      "/v1/platforms/{name}/game/round",
      "/v1/platforms/{name}/game/url",
      "/v1/platforms/{name}/launcher/demo",
      "/v1/platforms/{name}/launcher/real",
      "/v1/platforms/{name}/play",
      "/v1/platforms/{name}/public-key",
      "/v1/ready",
      "/v1/watch",
    ]);
  });

  it("cannot be altered or left unsigned", async () => {
    const [header, payload, signature] = (await backend.player()).token.split(".");
    const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
    const other = encode({ ...JSON.parse(Buffer.from(payload, "base64url").toString()), sub: "someone-else" });
    for (const token of [
      `${header}.${other}.${signature}`,
      `${encode({ alg: "none", kid: "0" })}.${payload}.`,
      "nonsense",
    ]) {
      expect(verdict(await caller(backend.url, token).tryGet("/wallet"))).toBe("401 unauthenticated");
    }
  });

  it("expire after twelve hours", async () => {
    const player = await backend.player();
    const staff = caller(backend.url, await backend.staff.token());
    backend.advance(12 * 3600 - 1);
    expect(verdict(await player.tryGet("/wallet"))).toBe("200");
    backend.advance(1);
    expect(verdict(await player.tryGet("/wallet"))).toBe("401 token-expired");
    expect(verdict(await staff.tryGet(player.walletPath))).toBe("401 token-expired");
  });

  it.each([
    ["cashier", ["200", "200", "403 forbidden", "403 forbidden"]],
    ["operator", ["403 forbidden", "403 forbidden", "200", "200"]],
    ["auditor", Array(4).fill("403 forbidden")],
  ])("of the role %s read everything and command only their own routes", async (role, expected) => {
    const { walletPath } = await backend.player();
    const staff = backend.staffWith([role]);
    const answers = await Promise.all([
      staff.tryPost("/admin/sessions", { playerId: "p", currency: "EUR" }),
      staff.tryPost(`${walletPath}/withdraw`, { amount: 1, reference: "w" }),
      staff.tryPost(`${walletPath}/adjust`, { amount: 1, reference: "a", reason: "goodwill" }),
      staff.tryPost("/admin/tables", { name: "T", currency: "GBP" }),
    ]);
    expect(answers.map(verdict)).toEqual(expected);
    expect(verdict(await staff.tryGet(`${walletPath}/ledger`))).toBe("200");
    expect(verdict(await backend.staffWith([]).tryGet(walletPath))).toBe("403 forbidden");
  });
});

describe("guests", () => {
  it("start with 100,000 of play money, unless the operator has turned them off", async () => {
    const guest = await backend.anyone.post("/guests");
    expect(guest.wallet).toEqual({ playerId: guest.playerId, currency: "FUN", balance: 100_000, meter: 0, inPlay: 0 });
    expect(await caller(backend.url, guest.token).get("/wallet")).toEqual({ wallet: guest.wallet });
    expect(verdict(await (await backend.another({ guests: false })).anyone.tryPost("/guests"))).toBe("403 forbidden");
  });
});

describe("wallets", () => {
  it("are apart for each currency, and for ids that differ only in case or hold a key's punctuation", async () => {
    const ids = ["Ann", "ann", "ann#EUR", "a b+c%20?&=", "Zoë 🂡", "__proto__", "x".repeat(128)];
    const players = [];
    for (const [index, playerId] of ids.entries()) players.push(await backend.player({ playerId, balance: index + 1 }));
    for (const [index, player] of players.entries()) {
      expect((await player.get("/wallet")).wallet).toMatchObject({ playerId: ids[index], balance: index + 1 });
      expect(await everything(player, "/wallet/ledger")).toHaveLength(1);
    }
    const dollars = await backend.player({ playerId: "Ann", currency: "USD", balance: 0 });
    expect([await dollars.funds(), await everything(dollars, "/wallet/ledger")]).toEqual([
      { balance: 0, meter: 0, inPlay: 0 },
      [],
    ]);
  });

  it("book a reference once, for ever", async () => {
    const player = await backend.player({ balance: 0 });
    const send = (action, amount) =>
      backend.staff.tryPost(`${player.walletPath}/${action}`, { amount, reference: "bank-1" });
    expect(verdict(await send("withdraw", 500))).toBe("422 insufficient-funds");
    const first = (await send("deposit", 500)).body;
    expect(first.entry).toMatchObject({
      type: "deposit",
      from: "outside",
      to: "balance",
      reference: "bank-1",
      actor: { kind: "staff", id: "staff-1" },
    });
    await backend.staff.post(`${player.walletPath}/withdraw`, { amount: 200, reference: "bank-2" });
    backend.advance(400 * 86_400);
    expect((await send("deposit", 500)).body).toEqual({
      entry: first.entry,
      known: true,
      wallet: { ...first.wallet, balance: 300 },
    });
    expect([verdict(await send("deposit", 501)), verdict(await send("withdraw", 500))]).toEqual(
      Array(2).fill("422 reference-reused"),
    );
  });

  it("show the player no staff member's id", async () => {
    const [entry] = await everything(await backend.player(), "/wallet/ledger");
    expect(entry.actor).toEqual({ kind: "staff" });
  });

  it("take no more than 10^12", async () => {
    const { walletPath } = await backend.player({ balance: 10 ** 12 });
    expect(verdict(await backend.staff.tryPost(`${walletPath}/deposit`, { amount: 1, reference: "one" }))).toBe(
      "422 above-maximum",
    );
  });
});

describe("sessions", () => {
  it("give the same token again for the same key", async () => {
    const [body, retry] = [{ playerId: "launched", currency: "EUR" }, key()];
    const first = await backend.staff.post("/admin/sessions", body, retry);
    backend.advance(5);
    expect(await backend.staff.post("/admin/sessions", body, retry)).toEqual(first);
    expect(first.launchUrl).toBe(`${backend.url}/#token=${first.token}`);
  });

  it("once closed have their coins out and command no more, while a new one finishes the round", async () => {
    const player = await backend.player();
    const dollars = await backend.player({ playerId: player.playerId, currency: "USD" });
    const round = await dealDeucesWild(player);
    await player.post(`${MACHINE}/insertCoins`, { amount: 700 });
    expect((await backend.staff.post(`${player.walletPath}/closeSessions`)).wallet).toMatchObject({
      balance: 99_500,
      meter: 0,
      inPlay: 500,
    });

    for (const [path, body] of [
      [`${atRound(round)}/draw`],
      [`${MACHINE}/insertCoins`, { amount: 1 }],
      [`${HEADS_UP}/placeAnte`, { ante: 200 }],
    ]) {
      expect(verdict(await player.tryPost(path, body))).toBe("401 token-expired");
    }
    expect(verdict(await dollars.tryPost(`${MACHINE}/betOne`))).toBe("200");
    const renewed = await backend.player({ playerId: player.playerId, balance: 0 });
    expect((await renewed.post(`${atRound(round)}/draw`)).round.status).toBe("settled");
  });
});
