import type { JSX } from "preact";
import type { GameId, GameSwitch, Switches } from "../../../client/index.ts";

import { ActDialog, type Filled } from "../parts/act-dialog.tsx";
import { Typed } from "../parts/cells.tsx";
import { useStaff } from "../parts/desk.ts";
import { gameName, utc } from "../parts/format.ts";
import { Offer } from "../parts/offer.tsx";
import { Status } from "../parts/status.tsx";

/** With no game, it is the switch of all play. */
type Switch = Omit<GameSwitch, "game"> & { game?: GameId };

const nameOf = ({ game }: Switch): string => (game ? gameName(game) : "All play");

function SwitchDialog({ of }: { of: Switch }): JSX.Element {
  const { staff } = useStaff();
  const { game, enabled } = of;
  const way = enabled ? "off" : "on";
  async function act({ why, options }: Filled): Promise<string> {
    if (game) await staff[enabled ? "disableGame" : "enableGame"](game, why, options);
    else await staff[enabled ? "disablePlay" : "enablePlay"](why, options);
    return `${nameOf(of)} is switched ${way}.`;
  }
  const after = game
    ? "Its rounds can start again, unless all play is off."
    : "Games that are on can start rounds again.";
  return (
    <ActDialog title={`Switch ${way}: ${nameOf(of)}`} confirm={`Switch ${way}`} danger={enabled} act={act}>
      <p>{enabled ? "Within seconds no new round starts, for any player. Rounds in play finish." : after}</p>
    </ActDialog>
  );
}

function OfferSwitch({ of }: { of: Switch }): JSX.Element {
  const [off, on] = of.game ? (["disableGame", "enableGame"] as const) : (["disablePlay", "enablePlay"] as const);
  return (
    <Offer
      to={of.enabled ? off : on}
      label={`Switch ${of.enabled ? "off" : "on"}`}
      look={of.enabled ? undefined : "primary"}
    >
      <SwitchDialog of={of} />
    </Offer>
  );
}

export function SwitchList({ switches: { play, games } }: { switches: Switches }): JSX.Element {
  return (
    <ul class="switches" aria-label="Switches">
      {[play, ...games].map((each) => (
        <li key={nameOf(each)}>
          <div>
            <b>{nameOf(each)}</b> <Status of={each.enabled ? (play.enabled ? "on" : "off with all play") : "off"} />
            {each.changedAt && (
              <small class="muted">
                <Typed text={`${utc(each.changedAt)} UTC, by ${each.changedBy ?? "staff"}: ${each.reason}`} />
              </small>
            )}
          </div>
          <OfferSwitch of={each} />
        </li>
      ))}
    </ul>
  );
}
