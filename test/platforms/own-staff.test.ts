import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { staffClient } from "../../client/index.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { readSession } from "../../functions/core/keys/sessions.ts";
import { holdemWatchable } from "../../functions/games/holdem-bonus/watchable.ts";
import { deleteRecord, putRecord, transact } from "../../functions/store/transaction.ts";
import { startReceiver } from "../log/receiver.ts";
import { everything, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { dealDeucesWild, playDeucesWild } from "../support/rounds.ts";
import { REASON, rolesAt, startTwoCasinos } from "./two-casinos.ts";

let world, acme, anna, olga, shared;
beforeAll(async () => {
  world = await startTwoCasinos();
  ({ acme, anna, olga, shared } = world);
}, 120_000);
afterAll(() => world.stop());

const idsOf = (items) => items.map(({ id }) => id);
const playersIn = (items) => [...new Set(items.map(({ data }) => data.playerId))].sort();

describe("roles", () => {
  it("are shown for each platform", async () => {
    const staff = world.staffWith(["auditor", "platform:acme:operator"]);
    expect(await staff.get("/admin/me")).toMatchObject({ roles: ["auditor"], platformRoles: { acme: ["operator"] } });
  });

  it.each([
    [["auditor", "platform:acme:operator"], "200", "404 not-found"],
    [["platform:other:auditor", "platform:acme:operator"], "200", "404 not-found"],
    [["platform:other:operator", "platform:acme:operator"], "200", "200"],
    [["platform:acme:auditor", "platform:acme:cashier"], "403 forbidden", "403 forbidden"],
  ])("%j limit acme's player with %s, and the other's with %s", async (roles, ...verdicts) => {
    const limit = { currency: "EUR", kind: "loss", period: "week", amount: 9e6, ...REASON };
    const set = ({ playerId }) => world.staffWith(roles).tryPost(`/admin/players/${playerId}/setLimit`, limit);
    expect([verdict(await set(anna)), verdict(await set(olga))]).toEqual(verdicts);
  });

  it("for a platform do not let a deployment's auditor void that platform's rounds", async () => {
    const staff = world.staffWith(["auditor", "platform:acme:operator"]);
    const answer = await staff.tryPost(`/admin/rounds/${anna.round.id}/void`, REASON);
    expect([verdict(answer), answer.body.detail]).toEqual([
      "403 forbidden",
      expect.stringContaining("whole deployment"),
    ]);
  });
});

it("a casino's staff read its settings without its credentials, which takes a manager", async () => {
  const read = (roles) => world.staffWith(roles).tryGet("/admin/platforms/acme");
  const { settings } = (await read(["platform:acme:auditor"])).body.platform;
  const origins = [world.wallet.settings.walletUrl, world.receivers.acme.url].map((url) => new URL(url).origin);
  expect([settings.walletUrl, settings.webhooks.crm.url]).toEqual(origins);
  expect((await read(["platform-manager"])).text).toContain("key-of-acme");
  expect(verdict(await read(["auditor"]))).toBe("403 forbidden");
});

describe("a round at a shared table", () => {
  it("is listed with the other seats, and without their players or what is owed to them", async () => {
    const find = async (staff) => (await staff.get(`/admin/rounds?tableId=${world.table.id}`)).items[0];
    const [own, whole] = [await find(acme), await find(world.staff)];
    expect(whole.players.map(({ playerId }) => playerId)).toEqual(["other:olga", "acme:anna", "acme:impostor"]);
    expect(own.players.map(({ playerId }) => playerId)).toEqual([null, "acme:anna", null]);
    expect(own.owed).toBeUndefined();
  });

  it("is replayed with their own player's wallet only", async () => {
    const { steps, verification } = await acme.get(`/admin/rounds/${shared.id}`);
    expect(steps.at(-1).wallets.map(({ playerId }) => playerId)).toEqual(["acme:anna"]);
    expect([steps.at(-1).round.seats.length, verification.ok]).toEqual([3, true]);
  });

  it("has their player's copy as its evidence, which verifies", async () => {
    const path = `/admin/rounds/${shared.id}/evidence`;
    const evidence = await acme.get(path);
    expect([evidence.playerId, verifyEvidence(evidence).ok]).toEqual(["acme:anna", true]);
    expect(verdict(await acme.tryGet(`${path}?playerId=other:olga`))).toBe("400 invalid-request");
    expect((await acme.get(`/admin/rounds/${anna.round.id}/evidence`)).playerId).toBe(null);
  });

  it("cannot be linked to through another casino's transaction", async () => {
    const link = (transaction_uuid) => world.ask("/game/round", { transaction_uuid });
    expect([verdict(await link(anna.stuck)), verdict(await link(olga.stuck))]).toEqual(["200", "404 not-found"]);
  });
});

describe("the list of rounds", () => {
  const of = (rounds, ...players) =>
    idsOf(rounds.filter((round) => round.players.some(({ playerId }) => players.includes(playerId))));

  it("has each of their rounds once, whatever the page's size and however many casinos they serve", async () => {
    const all = await everything(world.staff, "/admin/rounds");
    const both = world.staffWith([...rolesAt("acme"), "platform:other:auditor"]);
    const listed = async (staff, query) => idsOf(await everything(staff, `/admin/rounds?${query}`)).sort();
    expect(await listed(acme, "limit=1")).toEqual(of(all, anna.playerId).sort());
    expect(await listed(both, "limit=2")).toEqual(of(all, anna.playerId, olga.playerId).sort());
    expect(await listed(both, "platform=other")).toEqual(of(all, olga.playerId).sort());
    expect(await listed(acme, "status=voided")).toEqual([anna.voided.id]);
    expect(await listed(acme, "status=open")).toEqual([anna.open.id]);
  });

  it("has the rounds from before casinos had lists of their own", async () => {
    const expected = idsOf(await everything(acme, "/admin/rounds")).sort();
    const { db, clock } = world;
    const since = { pk: "casino-rounds#", sk: "since" };
    await transact(db, [deleteRecord(db, since)]);
    expect(idsOf(await everything(acme, "/admin/rounds?limit=2")).sort()).toEqual(expected);
    world.advance(1);
    const { round } = await playDeucesWild(await world.launch());
    await transact(db, [putRecord(db, { ...since, at: clock.now })]);
    expect(idsOf(await everything(acme, "/admin/rounds?limit=2")).sort()).toEqual([...expected, round.id].sort());
  });

  it("costs no more requests when another casino is busy", async () => {
    const { client } = world.db;
    const cost = async () => {
      const path = `/admin/rounds?from=${new Date(world.clock.now).toISOString()}`;
      await acme.get(path);
      const [send, sent] = [client.send, []];
      client.send = (command, ...rest) => sent.push(command) && send.call(client, command, ...rest);
      await acme.get(path).finally(() => Object.assign(client, { send }));
      return sent.length;
    };
    const quiet = await cost();
    for (let players = 0; players < 4; players++) {
      const player = await world.launch({ platform: "other" });
      await playDeucesWild(player);
      await dealDeucesWild(player);
    }
    expect(await cost()).toBeLessThanOrEqual(quiet);
  });
});

describe("the feed and webhooks", () => {
  const feedOf = async (staff, options) => {
    const client = staffClient({ url: world.url, token: await staff.token() });
    const items = [];
    for await (const item of client.feedItems({ limit: 20, ...options })) items.push(item);
    return items;
  };

  it("give a casino all of its players' items and no others", async () => {
    const all = await feedOf(world.staff);
    const own = all.filter(({ data: { playerId } }) => playerId?.startsWith("acme:") && playerId !== "acme:impostor");
    expect(playersIn(all)).toEqual(expect.arrayContaining(["acme:anna", "acme:impostor", "other:olga"]));
    expect(await feedOf(acme)).toEqual(own);
    expect(await feedOf(world.staff, { platform: "acme" })).toEqual(own);

    await world.jobs.webhooks();
    const { receivers } = world;
    expect(idsOf(receivers.acme.taken).sort()).toEqual(idsOf(own).sort());
    expect(playersIn(receivers.other.taken).filter((id) => !id?.startsWith("other:"))).toEqual([]);
    expect(playersIn(receivers.studio.taken)).toEqual(expect.arrayContaining(["acme:anna", "other:olga"]));
  });

  it("are signed with a secret that the casino's cashier can read, and that fits no other casino's", async () => {
    const { secret } = await acme.get("/admin/webhooks/acme:crm/secret");
    const signs = ({ calls: [{ body, headers }] }) => {
      const at = new Date(Number(headers["webhook-timestamp"]) * 1000);
      return new Webhook(secret).sign(headers["webhook-id"], at, body) === headers["webhook-signature"];
    };
    expect([signs(world.receivers.acme), signs(world.receivers.other)]).toEqual([true, false]);
    const auditor = world.staffWith(["platform:acme:auditor", "platform:other:cashier"]);
    expect(verdict(await auditor.tryGet("/admin/webhooks/acme:crm/secret"))).toBe("404 not-found");
    const urls = (await auditor.get("/admin/webhooks")).items.map(({ name, url }) => [name, url.includes("key-of")]);
    expect(urls).toEqual([
      ["acme:crm", false],
      ["other:crm", true],
    ]);
  });
});

it("a casino that is added while running gets its items from then on, wherever its webhook moves", async () => {
  const [first, second] = [await startReceiver(), await startReceiver()];
  onTestFinished(() => [first, second].forEach((receiver) => void receiver.stop()));
  const configure = (webhooks) =>
    world.staff.post("/admin/platforms/late/configure", {
      settings: { ...world.wallet.settings, webhooks },
      ...REASON,
    });
  const playAndDeliver = async () => {
    world.advance(6);
    await playDeucesWild(await world.launch());
    const { round } = await playDeucesWild(await world.launch({ platform: "late", user: "lena" }));
    await world.runtime.catchUp();
    await world.jobs.webhooks();
    return round.id;
  };
  await configure({ crm: { url: first.url, types: ["round.settled"] } });
  const earlier = await playAndDeliver();
  await configure({ crm: { url: second.url, types: ["round.settled"] } });
  const later = await playAndDeliver();
  await configure({});
  await playAndDeliver();
  expect([first, second].map(({ taken }) => taken.map(({ data }) => data.roundId))).toEqual([[earlier], [later]]);
});

describe("a table for some platforms", () => {
  const open = (platforms) => world.staff.tryPost("/admin/tables", { name: "Acme's", currency: "EUR", platforms });

  it("does not exist for anyone else, and tells no player who else may sit", async () => {
    const { table } = (await open(["acme"])).body;
    const path = `/holdem/tables/${table.id}`;
    expect(table.platforms).toEqual(["acme"]);
    for (const outsider of [olga, world.impostor]) {
      expect(idsOf(await everything(outsider, "/holdem/tables?limit=1"))).toEqual([world.table.id]);
      const answers = [
        await outsider.tryGet(path),
        await outsider.tryPost(`${path}/join`),
        await outsider.tryPost(`${path}/leave`),
      ];
      const session = await readSession(await world.runtime.sessionKeys(), outsider.token, world.clock.now);
      expect(await holdemWatchable.topicAt(world.runtime, session, `/v1${path}`)).toHaveProperty(
        "refused",
        "not-found",
      );
      expect(answers.map(verdict)).toEqual(Array(3).fill("404 not-found"));
    }
    expect(idsOf((await anna.get("/holdem/tables")).items)).toEqual([table.id, world.table.id]);
    expect((await anna.post(`${path}/join`)).table).not.toHaveProperty("platforms");
  });

  it("is refused for no platform, or an unknown one", async () => {
    for (const platforms of [[], ["acne"]]) expect((await open(platforms)).body.detail).toMatch(/^platforms: /);
  });
});

it("all of it reconciles", async () => {
  expect((await reconcile(world.runtime)).differences).toEqual([]);
});
