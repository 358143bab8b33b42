import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { push } from "../../functions/features/push/push.ts";
import { createSocketApi } from "../../functions/features/push/socket-api.ts";
import { watchersOf } from "../../functions/features/push/watchers.ts";
import { collect } from "../../functions/store/database.ts";
import { gatewaySockets } from "../../functions/store/sockets.ts";
import { readCommits } from "../../functions/store/streams.ts";
import { startBackend } from "../support/backend.ts";
import { dealShared, seatPlayers } from "../support/rounds.ts";
import { WATCHABLE } from "../support/system.ts";

const ERRORS = { 410: "GoneException", 403: "ForbiddenException" };

let backend;
let sockets;
const calls = [];
const statuses = {};

/** Answers as API Gateway's management API does, with the status that a test has set for a connection. */
const gateway = createServer(async (request, response) => {
  const [, id] = /^\/live\/@connections\/(.+)$/.exec(decodeURIComponent(request.url));
  const body = await text(request);
  calls.push({ method: request.method, id, message: body && JSON.parse(body) });
  const status = statuses[id] ?? 200;
  response.writeHead(status, ERRORS[status] && { "x-amzn-errortype": ERRORS[status] }).end(status === 200 ? "" : "{}");
});

beforeAll(async () => {
  backend = await startBackend({ sockets: false });
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  const credentials = { accessKeyId: "local", secretAccessKey: "local" };
  sockets = gatewaySockets({
    endpoint: `http://127.0.0.1:${gateway.address().port}/live`,
    region: "local",
    credentials,
  });
});
afterAll(() => {
  gateway.closeAllConnections();
  gateway.close();
  return backend.stop();
});

const receive = (connectionId, message) =>
  createSocketApi(
    backend.runtime,
    sockets,
    WATCHABLE,
  )({ requestContext: { connectionId }, body: JSON.stringify(message) });

it("tells a stranger why, and disconnects them", async () => {
  expect(await receive("Ab+c=", {})).toEqual({ statusCode: 200 });
  expect(calls.splice(0)).toMatchObject([
    { method: "POST", id: "Ab+c=", message: { type: "refused" } },
    { method: "DELETE", id: "Ab+c=" },
  ]);
});

it("posts a batch's latest versions once, forgets a connection on 410, and keeps one that fails otherwise", async () => {
  const table = await seatPlayers(backend, 2);
  for (const id of ["failing", "gone", "well"])
    await receive(id, { type: "watch", token: table.players[0].token, path: `/v1${table.path}` });
  const round = await dealShared(table);
  Object.assign(statuses, { gone: 410, failing: 403 });
  calls.length = 0;

  const commits = await collect(readCommits(backend.db, `holdem#${round.id}`));
  await push(backend.runtime, sockets, WATCHABLE, [...commits, commits[0]]);
  const changes = [{ what: "round", id: round.id, version: round.version }];
  expect(calls.filter(({ id }) => id === "well")).toMatchObject([{ message: { type: "changed", changes } }]);
  expect((await watchersOf(backend.db, table.table.id)).map(({ connectionId }) => connectionId)).toEqual([
    "failing",
    "well",
  ]);
  expect(await Promise.all(["well", "gone"].map(sockets.isOpen))).toEqual([true, false]);
});
