import type { JSX } from "preact";
import type { Games, PlayerClient, Round } from "../../client/index.ts";
import { useGames } from "../play/game.ts";
import { Footer, Masthead } from "./brand.tsx";
import { RoundRecord } from "./panels/round-record.tsx";

/** One round by itself, as a casino's link from its own history opens it. */
export function RoundPage({ player, round, games }: { player: PlayerClient; round: Round; games: Games }): JSX.Element {
  const { nameOf } = useGames();
  return (
    <div class="shell">
      <Masthead tabs={[]} current="" brand={games.brand} />
      <main>
        <div class="round-page stack">
          <h1>{nameOf(round.game)}</h1>
          <RoundRecord player={player} round={round} />
        </div>
      </main>
      <Footer brand={games.brand} />
    </div>
  );
}
