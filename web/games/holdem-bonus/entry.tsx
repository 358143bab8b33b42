import type { HoldemRound } from "../../../client/index.ts";
import { chipsFor } from "../../../domain/games/holdem-bonus/chips.ts";
import { narrate } from "../../../domain/games/holdem-bonus/narrate.ts";
import { holdemRules, MAX_SEATS } from "../../../domain/games/holdem-bonus/rules.ts";
import type { WebGame } from "../../play/game.ts";
import { check } from "./check.ts";
import { Felt } from "./felt/felt.tsx";
import { framesOf } from "./frames.ts";
import { Rules } from "./rules.tsx";
import { Lobby } from "./table/lobby.tsx";
import { TablePage } from "./table/table-page.tsx";

export const holdem: WebGame<HoldemRound> = {
  name: "Texas Hold’em Bonus",
  tabs: [
    { path: "holdem", name: "holdem.headsUp", Page: () => <TablePage id="heads-up" />, Rules: () => <Rules /> },
    {
      path: "tables",
      name: "holdem.tables",
      hasTables: true,
      Page: ({ id }) => (id ? <TablePage id={id} /> : <Lobby />),
      Rules: () => <Rules shared />,
    },
  ],
  seatsOf: ({ seats }) => seats,
  narrate,
  Drawn({ round, seat }) {
    const places = Array.from({ length: round.rules === "multiplayer" ? MAX_SEATS : 0 }, (_, index) => {
      const sitter = round.seats.find((each) => each.seat === index + 1);
      return { seat: index + 1, taken: sitter !== undefined, you: sitter?.you ?? false, sittingOut: false };
    });
    const featured = round.seats.find((each) => each.you || each.seat === seat) ?? null;
    return (
      <Felt
        rules={holdemRules(round.rulesVersion)}
        round={round}
        seat={featured}
        places={places}
        rack={chipsFor(round.limits)}
      />
    );
  },
  framesOf,
  check,
  variantOf: ({ rules }) => rules,
  withRevealed: (then, { seats }) => ({
    ...then,
    seats: then.seats.map((each) => ({ ...each, cards: seats.find(({ seat }) => seat === each.seat)?.cards ?? null })),
  }),
  lineName: ({ shared, bet }) =>
    `Hold’em ${shared ? "shared" : "heads-up"}: ${bet === "bonus" ? "bonus bet" : "main game, of the ante"}`,
};
