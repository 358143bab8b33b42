import { randomBytes } from "node:crypto";
import { type RtpLine, rtpReport } from "../../domain/books/monitor.ts";
import { mergeTallies, type Tally, talliesOf } from "../../domain/books/tally.ts";
import type { Games } from "../../domain/games/games.ts";
import { failed } from "../exit.ts";
import type { CliGame, OddsOptions } from "../games/game.ts";
import { grouped, percent } from "../output/format.ts";
import { columns, print } from "../output/print.ts";
import { repeatWithProgress } from "../output/progress.ts";

interface SimulateOptions extends OddsOptions {
  rounds: number;
  seed?: string;
}

const Z_95 = 1.959964;

/** The interval uses the exact variance: a sample's own is far too small until it has seen the top prize. */
function estimate({ staked, paid, rounds, actual, theoretical, lowest, highest }: RtpLine, variance: number) {
  const margin = Z_95 * Math.sqrt(variance / rounds);
  const confidenceInterval = [actual - margin, actual + margin];
  return { staked, paid, return: actual, confidenceInterval, theoretical, ok: actual >= lowest && actual <= highest };
}

export async function simulate(games: Games, { id: game, odds }: CliGame, options: SimulateOptions): Promise<void> {
  const { rounds, seed = randomBytes(8).toString("hex") } = options;
  const { terms, playRound } = await (await odds()).simulation(options, seed);
  let tallies: Tally[] = [];
  await repeatWithProgress(rounds, "rounds", () => {
    tallies = mergeTallies([...tallies, ...talliesOf({ game, ...terms }, playRound())]);
  });

  const varianceOf = ({ bet }: RtpLine): number => games.byId(game).theory({ bet, coins: null, ...terms }).variance;
  const bets = rtpReport(games, tallies).map((line) => [line.bet, estimate(line, varianceOf(line))] as const);
  const { main, bonus } = Object.fromEntries(bets);
  const ok = bets.every(([, bet]) => bet.ok);
  print(options.json, { game, ...terms, seed, rounds, ...main, bonus, ok }, () => [
    `${game}, ${terms.rulesVersion}, best play. Rounds: ${grouped(rounds)}. Repeat with --seed ${seed}`,
    "",
    ...columns([
      ["Bet", "Staked", "Paid", "Return", "95% interval", "Exact return"],
      ...bets.map(([name, bet]) => [
        name === "main" && bonus ? "main, of the ante" : name,
        grouped(bet.staked),
        grouped(bet.paid),
        percent(bet.return, 2),
        bet.confidenceInterval.map((end) => percent(end, 2)).join(" to "),
        percent(bet.theoretical, 2),
      ]),
    ]),
  ]);
  if (!ok) throw failed("The simulated return is further from the exact one than luck could explain");
}
