import { afterAll, afterEach, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { WebSocket } from "ws";
import { playerClient } from "../../client/index.ts";
import { until } from "../push/waiting.ts";
import { startBackend } from "../support/backend.ts";
import { direct } from "../support/callers.ts";
import { atRound, dealShared, MACHINE, seatPlayers } from "../support/rounds.ts";
import { idleness } from "../support/tables.ts";

const SLOW = { bettingSeconds: 3600, actionSeconds: 3600 };

let backend;
let isIdle;
let watches;
beforeAll(async () => {
  backend = await startBackend({ sockets: false, config: { seatIdleSeconds: 86_400 } });
  isIdle = idleness(backend.db);
});
afterAll(() => backend.stop());
beforeEach(() => {
  watches = [];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
});
afterEach(() => {
  for (const watch of watches) watch.stop();
  vi.useRealTimers();
});

/** A real client on a real socket, with a network that a test can cut and a clock that it moves. */
function pageOf({ token }, options = {}) {
  const page = {
    requests: [],
    scenes: [],
    errors: [],
    sockets: [],
    live: false,
    network: "up",
    hidden: false,
    heard: 0,
  };
  let underWay = 0;

  class Socket extends WebSocket {
    awaiting = true;
    constructor(url) {
      if (page.network === "cut") throw new Error("No socket");
      super(url);
      page.sockets.push(this);
    }
    send(text) {
      if (this.dead) return;
      this.awaiting = true;
      super.send(text);
    }
    emit(type, ...rest) {
      if (type === "message" && this.dead) return false;
      if (type === "message" || type === "close") this.awaiting = false;
      if (type === "message") page.heard++;
      return super.emit(type, ...rest);
    }
  }

  async function fetch(url, { method, headers, body }) {
    underWay++;
    const target = url.slice(backend.url.length);
    const answer = await direct(backend)(target, { method, headers: Object.fromEntries(headers), body });
    if (method === "GET") page.requests.push(`${answer.status} ${target}`);
    await page.beforeAnswer?.(method);
    underWay--;
    return { ...answer, ok: answer.status < 300 };
  }

  // The SDK's timers are faked too: a push that was left under way would time out, and might wait for ever to try again.
  async function settle() {
    await until(async () => (await isIdle()) && underWay === 0 && !page.sockets.some(({ awaiting }) => awaiting));
  }

  return Object.assign(page, {
    client: playerClient({ url: backend.url, token, fetch, WebSocket: Socket, ...options }),
    listener: {
      onChange: (scene) => page.scenes.push(scene),
      onError: (error) => page.errors.push(error.code),
      onLive: (live) => Object.assign(page, { live }),
      paused: () => page.hidden,
    },
    /** Returns the reads that were made meanwhile. */
    async wait(seconds) {
      await settle();
      page.requests.length = 0;
      for (let passed = 0; passed < seconds; passed += 0.25) {
        backend.advance(0.25);
        vi.advanceTimersByTime(250);
        await settle();
      }
      return page.requests;
    },
  });
}

async function watching(terms = SLOW, options = {}) {
  const table = await seatPlayers(backend, 2, terms);
  const page = pageOf(table.players[1], options);
  watches.push(page.client.holdem.watch(table.table.id, page.listener));
  await page.wait(0);
  const ante = (amount) => table.players[0].post(`${table.path}/placeAnte`, { ante: amount });
  const shownAnte = () => page.scenes.at(-1).round?.seats[0].bets.ante;
  return { ...table, page, ante, shownAnte };
}

it("shows another player's move with no time passing, and asks once in 40 seconds while it waits", async () => {
  const { page, path, ante, shownAnte } = await watching();
  expect([page.live, page.scenes.length, page.sockets[0].url.split("/v1")[1]]).toEqual([true, 1, "/socket"]);
  await ante(200);
  await until(() => shownAnte() === 200);
  expect(await page.wait(81)).toEqual([`200 /v1${path}`, `304 /v1${path}`]);
  expect(page.scenes).toHaveLength(2);
});

it("takes a new round and its moves from the messages, with no read", async () => {
  const { page, path, ante, shownAnte } = await watching();
  for (const amount of [200, 300, 400]) {
    await ante(amount);
    await until(() => shownAnte() === amount);
  }
  expect(page.requests).toEqual([]);
  expect(page.scenes.at(-1)).toEqual(await page.client.holdem.table(path.split("/").at(-1)));
});

it("keeps one socket and its watch alive for longer than either lasts alone", async () => {
  const { page, ante, shownAnte } = await watching();
  await page.wait(700);
  await ante(300);
  await until(() => shownAnte() === 300);
  expect(page.sockets).toHaveLength(1);
});

it("asks once when a deadline passes, which moves the round on", async () => {
  const table = await watching({});
  const { page, path } = table;
  await dealShared(table);
  // A read that overlaps the deal can show the new round at the old table, and is then rightly made again.
  const versions = (scene) => `${scene.table.version} ${scene.round?.version}`;
  const dealt = versions(await table.players[0].get(path));
  await until(() => versions(page.scenes.at(-1)) === dealt);
  expect(await page.wait(21)).toEqual([]);
  expect(await page.wait(9)).toEqual([`200 /v1${path}`]);
  expect(page.scenes.at(-1).round).toMatchObject({ toAct: 2, seats: [{ folded: true }, { folded: false }] });
});

it("does not read for the player's own move", async () => {
  const { page } = await watching();
  const heard = page.heard;
  await page.client.holdem.placeAnte(page.scenes[0], { ante: 200 });
  await until(() => page.heard > heard);
  expect([page.requests, page.scenes.length]).toEqual([[], 1]);
  expect(await page.wait(5)).toEqual([]);
});

it("never shows a read that a command has overtaken", async () => {
  const { page, ante, shownAnte } = await watching();
  await ante(200);
  await until(() => shownAnte() === 200);
  page.beforeAnswer = () => {
    page.beforeAnswer = null;
    return page.client.holdem.placeAnte(page.scenes[1], { ante: 700 });
  };
  watches[0].refresh();
  await until(() => page.requests.length === 2);
  await page.wait(1);
  expect(page.scenes.slice(2).filter(({ round }) => round.seats.length < 2)).toEqual([]);
});

it("polls while the socket is cut, and catches up as it comes back", async () => {
  const { page, ante, shownAnte } = await watching();
  page.network = "cut";
  page.sockets[0].terminate();
  await until(() => !page.live);
  await ante(200);
  expect([(await page.wait(5)).length, shownAnte()]).toEqual([5, 200]);

  page.network = "up";
  page.hidden = true;
  await ante(300);
  expect([await page.wait(10), page.live]).toEqual([[], true]);
  page.hidden = false;
  expect([(await page.wait(10)).length, shownAnte()]).toEqual([1, 300]);
});

it("finds out that a socket has died without a sign, and takes another", async () => {
  const { page, ante, shownAnte } = await watching();
  page.sockets[0].dead = true;
  await ante(200);
  await page.wait(52);
  expect([shownAnte(), page.sockets.length, page.live]).toEqual([200, 2, true]);
});

it("polls where there is no WebSocket, and stops when told to", async () => {
  const { page, ante, shownAnte } = await watching(SLOW, { WebSocket: null });
  await ante(200);
  expect([(await page.wait(3)).length, shownAnte(), page.live]).toEqual([3, 200, false]);
  watches[0].stop();
  expect(await page.wait(40)).toEqual([]);
});

it("reports a table that is not there once, and does not go on asking", async () => {
  const page = pageOf(await backend.player());
  watches.push(page.client.holdem.watch("t0000", page.listener));
  expect([await page.wait(40), page.errors, page.live]).toEqual([[], ["not-found"], false]);
});

it("follows the lobby, and the machine until it empties itself", async () => {
  const player = await backend.player({ currency: "GBP" });
  const [lobby, machine] = [pageOf(player), pageOf(player)];
  watches.push(lobby.client.holdem.watchTables(lobby.listener));
  await lobby.wait(3);
  const { table } = await seatPlayers(backend, 0, { currency: "GBP" });
  await lobby.wait(2);
  await until(() => lobby.scenes.at(-1).items[0]?.id === table.id);
  expect(await lobby.wait(41)).toHaveLength(1);
  watches[0].stop();

  watches.push(machine.client.deucesWild.watch(machine.listener));
  await machine.wait(0);
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  const { round } = await player.post(`${MACHINE}/deal`);
  await player.post(`${atRound(round)}/hold`, { positions: [2] });
  await until(() => machine.scenes.at(-1).round?.held[0] === 2);
  await machine.wait(902);
  expect(machine.scenes.at(-1).machine.meter).toBe(0);
});
