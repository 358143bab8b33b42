import { expect, it, onTestFinished } from "vitest";
import { afterRestore } from "../support/integrity.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { startCasino } from "./casino.ts";

it("holds a waiting win after a restore, though the config that it ran with names no casino", async () => {
  const casino = await startCasino();
  onTestFinished(() => casino.stop());
  const player = await casino.launch();
  const { round } = await player.post(`${MACHINE}/deal`, { coins: 5, coinValue: 100 });
  casino.wallet.next("win", "RS_ERROR_UNKNOWN");
  await player.post(`${atRound(round)}/draw`, { positions: [] });

  const runtime = { ...casino.runtime, config: { ...casino.runtime.config, platforms: {} } };
  expect(await afterRestore(runtime)).toMatchObject({ stuck: 1, failures: [] });
  await casino.work(60);
  expect(player.transactions().map(({ kind }) => kind)).toEqual(["bet", "win"]);
  expect(await casino.waiting("stuck")).toMatchObject([{ type: "win", cause: "restore" }]);
});
