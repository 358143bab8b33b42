import { expect, it, onTestFinished } from "vitest";
import { collect, scan } from "../../functions/store/database.ts";
import { intercept } from "../books/reading.ts";
import { upgradeFrom } from "../compatibility/release.ts";
import { enter } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { entriesOf, wholeFeed } from "./reading.ts";

it("gives the data of 0.1.0 its log at the first start, while play goes on", async () => {
  const backend = await upgradeFrom("0.1.0");
  onTestFinished(() => backend.stop());
  const { db } = backend.runtime;
  let playing;
  const stepAside = intercept(db, async (_command, input, send) => {
    // The sequencer is held at its first write until a whole hand has been played.
    if (input.TransactItems?.[0].Put?.Item.pk?.startsWith("log#")) {
      playing ??= enter(backend.url, backend.staff, { playerId: "new" }).then(playDeucesWild);
      await playing;
    }
    return send();
  });
  await backend.jobs.projector().finally(stepAside);
  const { round } = await playing;
  const { items } = await wholeFeed(backend);
  expect(items.findLast(({ type }) => type === "round.settled").data.roundId).toBe(round.id);

  await backend.runtime.catchUp();
  const isLogged = ({ shard, body }) => shard !== undefined || JSON.parse(body).actor === "staff";
  const commits = (await collect(scan(db, "events"))).filter(isLogged);
  expect(commits.filter(({ shard }) => shard === undefined).length).toBeGreaterThan(0);
  expect((await entriesOf(backend)).sort()).toEqual(
    commits.map(({ hash }) => Buffer.from(hash).toString("hex")).sort(),
  );
  expect([(await reconcile(backend.runtime)).differences, backend.errors]).toEqual([[], []]);
});
