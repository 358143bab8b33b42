import type { JSX } from "preact";
import type { Evidence, PackageListing, PackageRound } from "../../../client/index.ts";
import { narrate } from "../../../domain/packaged/narrate.ts";
import type { RoundEvent } from "../../../domain/packaged/round.ts";
import type { Frame, WebGame } from "../../play/game.ts";
import type { I18n } from "../../words/i18n.ts";
import { Felt } from "./felt.tsx";
import { GamePage } from "./game-page.tsx";
import { labelOf, loadedPage, NO_PAGE, useOwnPage } from "./own-page.ts";
import { Rules } from "./rules.tsx";

/** A round's view has only its end. What the player saw before that is in its events. */
function framesOf(i18n: I18n, round: PackageRound, evidence: Evidence, listing?: PackageListing): Frame[] {
  const events = evidence.commits.flatMap((commit) => commit.events as RoundEvent[]);
  function captionOf(event: RoundEvent): string {
    if (event.type === "played-out") return i18n.say("shell.byClock");
    if (event.type !== "action-taken") return i18n.say("history.betsPlaced");
    const { label } = listing?.actions.find(({ action }) => action === event.action) ?? {};
    return labelOf(i18n, loadedPage(round.game), event.action, label);
  }
  return events.flatMap((event) =>
    "view" in event
      ? { round: { ...round, status: "playing", paid: null, view: event.view }, caption: captionOf(event) }
      : [],
  );
}

interface Options {
  /** Absent for a game that the records name and the server no longer lists. */
  listing: PackageListing | undefined;
  /** The back office draws every view plainly, so that no package's script runs beside a staff token. */
  ownPage: boolean;
}

export function packagedGame(id: string, { listing, ownPage }: Options): WebGame<PackageRound> {
  const name = listing?.name ?? id;
  const Plain = ({ round, page = NO_PAGE }: { round: PackageRound; page?: typeof NO_PAGE }): JSX.Element => (
    <Felt name={name} page={page} round={round} stake={round.stake} act={null} />
  );
  const Own = ({ round }: { round: PackageRound }): JSX.Element => <Plain round={round} page={useOwnPage(id)} />;
  return {
    name,
    tabs: listing
      ? [
          {
            // A game's id may be the name of another place, such as "tables".
            path: `game-${id}`,
            name: { en: name },
            Page: () => <GamePage listing={listing} />,
            Rules: () => <Rules listing={listing} />,
          },
        ]
      : [],
    seatsOf: ({ staked, paid, freeRound }) => [{ seat: 1, you: true, staked: freeRound ? 0 : staked, paid }],
    narrate,
    Drawn: ownPage && listing ? Own : Plain,
    framesOf: () => [],
    recordedFrames: (i18n, round, evidence) => framesOf(i18n, round, evidence, listing),
    termsOf: (i18n, { fields }) =>
      Object.entries(fields).map(([field, value]) => [labelOf(i18n, loadedPage(id), field), String(value)]),
  };
}
