import { once } from "node:events";
import { get } from "node:http";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { WebSocket } from "ws";
import { signSession } from "../../functions/core/keys/sessions.ts";
import { watchersOf } from "../../functions/features/push/watchers.ts";
import { wellPlatform } from "../conformance/platform.ts";
import { startBackend } from "../support/backend.ts";
import { atRound, dealDeucesWild, dealHoldem, dealShared, HEADS_UP, MACHINE, seatPlayers } from "../support/rounds.ts";
import { idleness } from "../support/tables.ts";
import { usageOf } from "../support/usage.ts";
import { until } from "./waiting.ts";

const acme = wellPlatform();
let backend;
let isIdle;
beforeAll(async () => {
  backend = await startBackend({ config: acme.config, overrides: acme.overrides });
  isIdle = idleness(backend.db);
});
afterAll(() => backend.stop());
afterEach(() => vi.useRealTimers());

async function connect() {
  const { url } = await backend.anyone.get("/watch");
  const socket = new WebSocket(backend.url.replace("http", "ws") + url);
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(data)));
  const closed = once(socket, "close").then(([code]) => code);
  await once(socket, "open");
  async function say(message) {
    const answered = once(socket, "message");
    socket.send(typeof message === "string" ? message : JSON.stringify(message));
    return JSON.parse((await answered)[0]);
  }
  const changes = () => heard.flatMap((message) => message.changes ?? []);
  return {
    socket,
    heard,
    changes,
    closed,
    say,
    ask: ({ token }, path) => say({ type: "watch", token, path: `/v1${path}` }),
  };
}

async function watch(player, path) {
  const connection = await connect();
  expect(await connection.ask(player, path)).toMatchObject({ type: "watching", path: `/v1${path}` });
  return connection;
}

describe("a watcher", () => {
  it("is told what changed at its table and the version, and nothing else", async () => {
    const [{ table, path, players }, other] = [await seatPlayers(backend, 1), await seatPlayers(backend, 1)];
    const { heard } = await watch(await backend.player(), path);
    await other.players[0].post(`${other.path}/placeAnte`, { ante: 200 });
    const answer = await players[0].post(`${path}/placeAnte`, { ante: 200 });
    await until(() => heard.length > 1);
    const changes = [
      { what: "table", id: table.id, version: answer.table.version },
      { what: "round", id: answer.round.id, version: 1 },
    ];
    expect(heard.slice(1)).toEqual([{ type: "changed", path: `/v1${path}`, changes }]);
  });

  it("that asks for its view gets what it would read, and no other seat's hidden cards, at no read of the round", async () => {
    const table = await seatPlayers(backend, 2);
    const viewers = [...table.players, await backend.player()];
    const connections = await Promise.all(viewers.map(connect));
    for (const [place, { say }] of connections.entries())
      await say({ type: "watch", token: viewers[place].token, path: `/v1${table.path}`, view: true });
    const plain = await watch(viewers[0], table.path);
    const latest = ({ changes }, what) => changes().findLast((change) => change.what === what)?.view;
    async function expectViewsAsRead() {
      await until(isIdle);
      for (const [place, connection] of connections.entries()) {
        const { table: seen, round } = await viewers[place].get(table.path);
        await expect.poll(() => [latest(connection, "table"), latest(connection, "round")]).toEqual([seen, round]);
      }
    }
    await table.players[0].post(`${table.path}/placeAnte`, { ante: 200 });
    await expectViewsAsRead();
    const round = await dealShared(table);
    await expectViewsAsRead();
    const hands = connections.slice(0, 2).map((connection, place) => latest(connection, "round").seats[place].cards);
    const cardsHeard = ({ heard }) => [...new Set(JSON.stringify(heard).match(/(?<=")[2-9TJQKA][cdhs](?=")/g))];
    expect([...connections, plain].map(cardsHeard)).toEqual([...hands, [], []]);
    expect(plain.changes().filter((change) => "view" in change)).toEqual([]);

    const { calls } = await usageOf(backend.db, async () => {
      await table.players[0].post(`${atRound(round)}/fold`);
      await until(() => latest(connections[2], "round").toAct === 2);
    });
    const ofRound = calls.filter(({ input }) => input.ExpressionAttributeValues?.[":stream"] === `holdem#${round.id}`);
    expect(ofRound).toHaveLength(1);
    expect(cardsHeard(connections[1])).toEqual(hands[1]);
  });

  it.each([
    [HEADS_UP, dealHoldem],
    [MACHINE, dealDeucesWild],
  ])("of %s hears only of its own wallet's", async (path, deal) => {
    const [player, other] = [await backend.player(), await backend.player()];
    const { changes } = await watch(player, path);
    await deal(other);
    const round = await deal(player);
    await until(() => changes().some(({ id, version }) => id === round.id && version === round.version));
    expect(changes().filter(({ id }) => !round.id.startsWith(id))).toEqual([]);
  });

  it("of the lobby hears of its currency's tables and seats, and not of their rounds", async () => {
    const { changes } = await watch(await backend.player({ currency: "USD" }), "/holdem/tables");
    await seatPlayers(backend, 1);
    // The pushes of two commands may overtake each other, so each is over before the next command.
    const { table, path } = await seatPlayers(backend, 0, { currency: "USD" });
    const player = await backend.player({ currency: "USD" });
    for (const [action, body] of [["join"], ["placeAnte", { ante: 200 }]]) {
      await until(isIdle);
      await player.post(`${path}/${action}`, body);
    }
    await until(isIdle);
    await backend.staff.post(`/admin/tables/${table.id}/close`, { reason: "Late" });
    await until(() => changes().length >= 3);
    expect(changes()).toEqual([1, 2, 4].map((version) => ({ what: "table", id: table.id, version })));
  });

  it("of the lobby hears nothing of a table that is for another casino's players", async () => {
    const insider = await watch(await acme.launch(backend, "holdem-bonus", 1000), "/holdem/tables");
    const outsider = await watch(await backend.player(), "/holdem/tables");
    const { table: theirs } = await seatPlayers(backend, 0, { platforms: ["acme"] });
    await until(() => insider.changes().some(({ id }) => id === theirs.id));
    await until(isIdle);
    const { table: open } = await seatPlayers(backend, 0);
    await until(() => [insider, outsider].every(({ changes }) => changes().some(({ id }) => id === open.id)));
    expect(JSON.stringify(outsider.heard)).not.toContain(theirs.id);
  });
});

describe("a watch is refused, and its connection closed,", () => {
  async function refused(message) {
    const { say, closed } = await connect();
    const { type, code } = await say(message);
    await closed;
    return type === "refused" && code;
  }

  it("to anyone who may not read the table", async () => {
    const { path, players } = await seatPlayers(backend, 1);
    const [{ token, playerId }] = players;
    const ownTable = (await dealHoldem(players[0])).id.split("-")[0];
    const session = { playerId, currency: "EUR", epoch: 0, accountVersion: 1, issuedAt: backend.clock.now };
    const sign = async (terms) =>
      (await signSession(await backend.runtime.sessionKeys(), { ...session, ...terms }, 60)).token;
    const cases = [
      ["", path, "unauthenticated"],
      [await backend.staff.token(), path, "unauthenticated"],
      [await sign({ issuedAt: backend.clock.now - 61_000 }), path, "token-expired"],
      [await sign({ onlyRound: "t1-1" }), path, "forbidden"],
      [await sign({ currency: "GBP" }), path, "currency-mismatch"],
      [await sign({ playerId: "another" }), `/holdem/tables/${ownTable}`, "not-found"],
      [token, "/holdem/tables/t0000", "not-found"],
      [token, "/wallet", "not-found"],
    ];
    for (const [token, path, code] of cases)
      expect(await refused({ type: "watch", token, path: `/v1${path}` })).toBe(code);
  });

  it("for a message that is not one, or is too large", async () => {
    for (const text of ["hello", "null", "{}", `${"[".repeat(2000)}${"]".repeat(2000)}`])
      expect(await refused(text)).toBe("invalid-request");
    expect(await refused({ type: "watch", token: "x".repeat(4096), path: "" })).toBe("payload-too-large");
    const { socket, closed } = await connect();
    socket.send("x".repeat(40_000));
    expect(await closed).toBe(1009);
  });

  it("to a player's ninth connection to one table, until one of the others has gone", async () => {
    const { path, players } = await seatPlayers(backend, 2);
    const open = [];
    for (let count = 0; count < 8; count++) open.push(await watch(players[0], path));
    expect(await refused({ type: "watch", token: players[0].token, path: `/v1${path}` })).toBe("rate-limited");
    expect((await open[0].ask(players[0], path)).type).toBe("watching");
    await watch(players[1], path);
    open[0].socket.close();
    await open[0].closed;
    await until(async () => (await (await connect()).ask(players[0], path)).type === "watching");
  });

  it("to all but eight of the connections that ask at once", async () => {
    const { table, path, players } = await seatPlayers(backend, 1);
    const connections = await Promise.all(Array.from({ length: 25 }, connect));
    const answers = await Promise.all(connections.map(({ ask }) => ask(players[0], path)));
    expect(answers.map(({ type, code }) => code ?? type).sort()).toEqual([
      ...Array(17).fill("rate-limited"),
      ...Array(8).fill("watching"),
    ]);
    expect(await watchersOf(backend.db, table.id)).toHaveLength(8);
  });

  it("after a player's 60 messages in a minute", async () => {
    const player = await backend.player();
    const { socket, heard, closed } = await connect();
    for (let count = 0; count < 80; count++)
      socket.send(JSON.stringify({ type: "watch", token: player.token, path: `/v1${MACHINE}` }));
    await closed;
    expect(heard.map(({ type, code }) => code ?? type)).toEqual([...Array(60).fill("watching"), "rate-limited"]);
  });
});

it("forgets a watch that has gone, expired or outlived its token, and keeps one that was renewed", async () => {
  const { table, path, players } = await seatPlayers(backend, 1);
  const [player] = players;
  const session = {
    playerId: player.playerId,
    currency: "EUR",
    epoch: 0,
    accountVersion: 1,
    issuedAt: backend.clock.now,
  };
  const brief = await signSession(await backend.runtime.sessionKeys(), session, 500);
  const [gone, lapsed, renewed, expired] = await Promise.all(
    [player, player, player, brief].map((who) => watch(who, path)),
  );
  backend.advance(400);
  await Promise.all([gone.ask(player, path), renewed.ask(player, path), expired.ask(brief, path)]);
  gone.socket.close();
  await gone.closed;
  backend.advance(200);
  await player.post(`${path}/leave`);
  await until(async () => (await watchersOf(backend.db, table.id)).length === 1 && renewed.changes().length > 0);
  expect([lapsed.changes(), expired.changes()]).toEqual([[], []]);
});

it("drops a connection after 10 silent minutes, and a busy one after 2 hours, as API Gateway does", async () => {
  const player = await backend.player();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const [silent, busy] = [await watch(player, MACHINE), await watch(player, MACHINE)];
  for (let minutes = 8; minutes < 120; minutes += 8) {
    vi.advanceTimersByTime(8 * 60_000);
    if (minutes === 16) expect(await silent.closed).toBe(1001);
    await busy.ask(player, MACHINE);
  }
  vi.advanceTimersByTime(8 * 60_000);
  expect(await busy.closed).toBe(1001);
});

it.each([
  ["fails", () => Promise.reject(new Error("The connection broke"))],
  ["hangs", (released, send) => released.then(send)],
])("answers a command though the push %s", async (_how, meddle) => {
  const { path, players } = await seatPlayers(backend, 1);
  await watch(players[0], path);
  const { client } = backend.db;
  const send = client.send;
  let [meddled, release] = [false, null];
  const released = new Promise((resolve) => {
    release = resolve;
  });
  client.send = (command, ...rest) => {
    const real = () => send.call(client, command, ...rest);
    if (!command.input.ExpressionAttributeValues?.[":pk"]?.startsWith("watchers#")) return real();
    meddled = true;
    return meddle(released, real);
  };
  const { status } = await players[0].tryPost(`${path}/placeAnte`, { ante: 200 });
  client.send = send;
  release();
  expect([status, meddled]).toEqual([200, true]);
});

it("still answers a plain request that offers to go on in HTTP/2", async () => {
  const request = get(`${backend.url}/v1/health`, { headers: { connection: "Upgrade", upgrade: "h2c" } });
  const [response] = await once(request, "response");
  expect(response.resume().statusCode).toBe(200);
});
