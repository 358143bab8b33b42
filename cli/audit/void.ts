import { owedLines } from "../../client/staff/lines.ts";
import type { Games } from "../../domain/games/games.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { print } from "../output/print.ts";

export async function voidRound(
  games: Games,
  roundId: string,
  options: ServerOptions & { reason: string; seen?: number },
): Promise<void> {
  // Asked first, so that nothing can fail once the round is voided.
  const [currencies, answer] = await withServer(options, async (staff, currencies) => {
    const known = await currencies();
    const version = options.seen ?? (await staff.replay(roundId)).round?.version;
    return [known, await staff.voidRound(roundId, { reason: options.reason, version })] as const;
  });
  const { round } = answer;
  const money = (amount: number): string => currencies.money(amount, round.currency);
  print(options.json, answer, () => {
    const seats = games.byId(round.game).seatsOf(round);
    const returns = seats.map(({ seat, staked, paid }) => {
      const payout = paid ? `, and the payout of ${money(paid)} is taken back` : "";
      return `Seat ${seat}: ${round.currency} ${money(staked)} of stakes is returned${payout}.`;
    });
    return [`Round ${round.id} is voided.`, ...returns, ...owedLines(round.owed, money)];
  });
}
