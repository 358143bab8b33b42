import { afterAll, beforeAll, expect, it } from "vitest";
import { expiryJob } from "../../cli/local/expiry.ts";
import { runJob } from "../../functions/core/run-job.ts";
import { collect, scan } from "../../functions/store/database.ts";
import { putRecord, transact } from "../../functions/store/transaction.ts";
import { startBackend } from "../support/backend.ts";
import { key } from "../support/callers.ts";
import { MACHINE } from "../support/rounds.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ sockets: false, config: { inactivitySeconds: 1800 } });
});
afterAll(() => backend.stop());

const items = () => collect(scan(backend.db, "state"));

it("deletes each item whose time to live has run out, and no other", async () => {
  const player = await backend.player();
  backend.advance(600);
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 }, key());
  const before = await items();
  const kinds = before.filter(({ expires }) => expires).map(({ pk }) => pk.split("#")[0]);
  expect(kinds).toEqual(expect.arrayContaining(["receipt", "activity"]));
  await backend.jobs.expiry();
  expect(await items()).toEqual(before);

  backend.advance(9 * 86_400);
  await backend.jobs.expiry();
  expect(await items()).toEqual(before.filter(({ expires }) => !expires));
});

it("goes through a table of several pages, and then rests", async () => {
  const { db, runtime } = backend;
  const lapsed = (pk, length) =>
    transact(
      db,
      Array.from({ length }, (_, sk) => putRecord(db, { pk, sk: String(sk), expires: 1 })),
    );
  for (let batch = 0; batch < 6; batch++) await lapsed(`old#${batch}`, 90);
  let ticks = 0;
  const stop = new AbortController();
  await runJob(runtime, expiryJob(), {
    runMs: Infinity,
    budgetMs: () => 2000,
    longestRestMs: 3_600_000,
    signal: stop.signal,
    async sleep() {
      const left = (await items()).filter(({ expires }) => expires);
      if (left.length === 0) await lapsed("new", 1);
      if (left.some(({ pk }) => pk === "new") && ++ticks === 3) stop.abort();
    },
  });
  expect((await items()).filter(({ expires }) => expires).map(({ pk }) => pk)).toEqual(["new"]);
});
