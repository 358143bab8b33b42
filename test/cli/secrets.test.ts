import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { localDatabase } from "../../cli/local/local-database.ts";
import { key } from "../support/callers.ts";
import { cardsFor, deckFor } from "../support/oracle.ts";
import { atRound, HEADS_UP, MACHINE } from "../support/rounds.ts";
import { scratchFolder, startServe } from "../support/serve.ts";
import { scan } from "../support/tables.ts";

const seedForms = (hex) => [
  hex,
  hex.toUpperCase(),
  ...["base64", "base64url", "latin1"].map((form) => Buffer.from(hex, "hex").toString(form).slice(0, 30)),
];
const cardsIn = (text) => new Set([...text.matchAll(/"([2-9TJQKA][cdhs])\\*"/g)].map(([, card]) => card));

let data;
let server;
let db;
beforeAll(async () => {
  data = scratchFolder();
  server = await startServe(data, [], { POWERTOOLS_LOG_LEVEL: "DEBUG" });
  db = localDatabase(JSON.parse(readFileSync(join(data, "server.json"), "utf8")).endpoint);
});
afterAll(async () => {
  db.client.destroy();
  await server.stop();
  rmSync(data, { recursive: true });
});

it("no answer, log line or stored item holds a hidden card, a live seed or a token", async () => {
  const player = await server.player({ playerId: "ann" });
  const heard = [];
  const post = async (path, body) => {
    heard.push(await player.post(path, body, key()));
    return heard.at(-1).round;
  };
  const holdem = await post(`${HEADS_UP}/placeAnte`, { ante: 200, bonus: 100 });
  await post(`${atRound(holdem)}/deal`);
  await post(`${atRound(holdem)}/bet`, { street: "flop" });
  await post(`${atRound(holdem)}/check`, { street: "turn" });
  await post(`${MACHINE}/insertCoins`, { amount: 25 });
  const hand = await post(`${MACHINE}/deal`);
  await post(`${atRound(hand)}/hold`, { positions: [0] });
  heard.push((await player.tryPost(`${atRound(holdem)}/fold`)).body);
  for (const path of [HEADS_UP, MACHINE, "/rounds", "/wallet/ledger"]) heard.push(await player.get(path));
  heard.push(await server.staff.get("/admin/players/ann/rounds"));
  for (const { id } of [holdem, hand]) {
    for (const tail of ["", "/evidence"])
      heard.push(
        (await player.tryGet(`/rounds/${id}${tail}`)).body,
        (await server.staff.tryGet(`/admin/rounds/${id}${tail}`)).body,
      );
  }
  const stored = JSON.stringify([await scan(db, "events"), await scan(db, "state")]);
  const onDisk = ["croupier.db", "croupier.db-wal"].map((name) => readFileSync(join(data, name), "latin1")).join();
  const [answers, logs] = [JSON.stringify(heard), server.output().split("Ctrl-C stops it.")[1]];

  const ends = [await post(`${atRound(holdem)}/check`, { street: "river" }), await post(`${atRound(hand)}/draw`)].map(
    ({ fairness }) => fairness,
  );
  const { hands, board } = cardsFor(ends[0]);
  const faceUp = new Set([...hands[0], ...board.slice(0, 4), ...deckFor(ends[1]).slice(0, 5)]);
  expect([cardsIn(answers), cardsIn(stored), cardsIn(logs)]).toEqual([faceUp, faceUp, new Set()]);
  const secrets = [...ends.flatMap(({ serverSeed }) => seedForms(serverSeed)), player.token, server.staff.token];
  for (const text of [answers, stored, onDisk, logs])
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);

  const lines = logs
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ route: "POST /v1/holdem/rounds/{id}/fold", status: 409, code: "wrong-phase" }),
  );
  expect(JSON.stringify(await scan(db, "events"))).toContain(ends[0].serverSeed);
});
