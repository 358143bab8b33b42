import type { JSX } from "preact";
import { linkTo } from "../../page/address.ts";
import { filledPage } from "../../page/use-answer.ts";
import { whoOf } from "../events/columns.tsx";
import { Typed } from "../parts/cells.tsx";
import { PLAY_MONEY } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import type { OfPlayer } from "./player-dialog.tsx";
import { untilWhen } from "./protection-dialogs.tsx";

interface Props {
  playerId: string;
  /** Of the significant event that says who did it, and why. */
  type: string;
  playMoney?: boolean;
  text: string;
}

function Restriction({ playerId, type, playMoney = false, text }: Props): JSX.Element {
  const { staff } = useStaff();
  const { value } = useFresh(
    () => filledPage((page) => staff.significantEvents({ playerId, type, ...page }), 5),
    [playerId, type, text],
    // On AWS the event is listed a little after the act.
    LIVE_MS,
  );
  const event = value?.items.find(({ currency }) => (currency === PLAY_MONEY) === playMoney);
  return (
    <div class="notice bad">
      <p>
        <b>{text}.</b>
        {event && (
          <>
            {" "}
            By <Typed text={whoOf(event)} /> at {zonedTime(event.at)}
            {event.reason ? ": " : "."}
            <Typed text={event.reason} />
          </>
        )}
      </p>
    </div>
  );
}

export function SimilarIds({ ids }: { ids: readonly string[] }): JSX.Element {
  return (
    <>
      {ids.map((id) => (
        <p key={id}>
          Did you mean{" "}
          <a href={linkTo(["players", id])}>
            <Typed text={id} />
          </a>
          ?
        </p>
      ))}
    </>
  );
}

/** What holds for the player, whichever wallet is on show. */
export function Standing({
  player: { playerId, known, similarIds, exclusion, suspended, wallets },
}: OfPlayer): JSX.Element {
  const fromPlay = wallets.find(({ currency }) => currency === PLAY_MONEY)?.exclusion;
  return (
    <>
      {!known && (
        <div class="notice warn">
          <p>
            <b>This id has never been seen.</b> Check it before you act.
          </p>
          <SimilarIds ids={similarIds} />
        </div>
      )}
      {exclusion && <Restriction playerId={playerId} type="excluded" text={`Excluded ${untilWhen(exclusion)}`} />}
      {fromPlay && (
        <Restriction
          playerId={playerId}
          type="excluded"
          playMoney
          text={`Excluded from play money ${untilWhen(fromPlay)}`}
        />
      )}
      {suspended && <Restriction playerId={playerId} type="suspended" text="Suspended" />}
    </>
  );
}
