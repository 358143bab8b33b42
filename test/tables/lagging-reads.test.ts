import { expect, it, onTestFinished } from "vitest";
import { collect } from "../../functions/store/database.ts";
import { readCommits } from "../../functions/store/streams.ts";
import { intercept } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, dealShared, seatPlayers, showDownShared } from "../support/rounds.ts";

it.each(["table#", "holdem#", ""])("gives the answers of the present while reads of %j streams lag", async (prefix) => {
  const backend = await startBackend({ sockets: false });
  onTestFinished(() => backend.stop());
  const table = await seatPlayers(backend, 2);
  const lagged = new Set();
  intercept(backend.db, async (_command, { ConsistentRead, ExpressionAttributeValues: values }, send) => {
    const stream = values?.[":stream"];
    if (!ConsistentRead && stream?.startsWith(prefix)) {
      const { length } = await collect(readCommits(backend.db, stream));
      values[":to"] = Math.max(1, length - 1);
      lagged.add(stream.split("#")[0]);
    }
    return send();
  });

  const dealt = await dealShared(table);
  const betFlop = () => table.players[0].tryPost(`${atRound(dealt)}/bet`, { street: "flop" });
  const [first, second] = [await betFlop(), await betFlop()];
  expect([first.status, second.status]).toEqual([200, 409]);
  const round = await showDownShared(table, first.body.round);
  expect([round.status, round.seats.map(({ bets }) => bets.flop)]).toEqual(["settled", [2000, 2000]]);
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
  expect([...lagged].sort()).toEqual(prefix ? [prefix.slice(0, -1)] : ["holdem", "table"]);
});
