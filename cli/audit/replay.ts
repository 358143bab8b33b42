import { type Reading, timeline } from "../../client/staff/timeline.ts";
import type { Games } from "../../domain/games/games.ts";
import { withServer } from "../connections/server.ts";
import { misused } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { timeIn } from "../output/format.ts";
import { print } from "../output/print.ts";

export async function replay(
  games: Games,
  roundId: string,
  options: ServerOptions & Pick<Reading, "player" | "timeZone">,
): Promise<void> {
  const [answer, { money }] = await withServer(
    options,
    async (staff, currencies) => [await staff.replay(roundId), await currencies()] as const,
  );
  const { player, timeZone, json } = options;
  const players = new Set(answer.steps.flatMap(({ wallets }) => wallets.map(({ playerId }) => playerId)));
  if (player !== undefined && answer.verification.ok && !players.has(player)) {
    throw misused(`${JSON.stringify(player)} had no bet in this round.`);
  }
  print(json, answer, () =>
    timeline(answer, {
      player,
      timeZone,
      time: timeIn(timeZone),
      money: (amount) => money(amount, answer.round?.currency ?? ""),
      gameOf: ({ game }) => games.byId(game),
    }),
  );
  const confidential = players.size > 1 || answer.steps.some(({ actor }) => actor.kind === "staff");
  if (confidential && player === undefined && !json) {
    console.error("\nThis names other players or staff. For a copy to send to a player, add --player ID.");
  }
  if (!answer.verification.ok) process.exitCode = 1;
}
