import type { JSX } from "preact";
import type { GameSwitch, Switches } from "../../../client/index.ts";
import { useGames } from "../../play/game.ts";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { Status, Typed } from "../parts/cells.tsx";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";

/** With no game, it is the switch of all play. */
type Switch = Omit<GameSwitch, "game"> & { game?: string; name: string };

function SwitchDialog({ of }: { of: Switch }): JSX.Element {
  const { staff } = useStaff();
  const { game, name, enabled } = of;
  const way = enabled ? "off" : "on";
  async function act({ why, options }: Filled): Promise<string> {
    if (game) await staff[enabled ? "disableGame" : "enableGame"](game, why, options);
    else await staff[enabled ? "disablePlay" : "enablePlay"](why, options);
    return `${name} is switched ${way}.`;
  }
  const after = game
    ? "Its rounds can start again, unless all play is off."
    : "Games that are on can start rounds again.";
  return (
    <ActDialog title={`Switch ${way}: ${name}`} confirm={`Switch ${way}`} danger={enabled} act={act}>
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
  const { nameOf } = useGames();
  const all: Switch[] = [{ ...play, name: "All play" }, ...games.map((each) => ({ ...each, name: nameOf(each.game) }))];
  return (
    <ul class="switches" aria-label="Switches">
      {all.map((each) => (
        <li key={each.name}>
          <div>
            <b>{each.name}</b> <Status of={each.enabled ? (play.enabled ? "on" : "off with all play") : "off"} />
            {each.changedAt && (
              <small class="muted">
                <Typed text={`${zonedTime(each.changedAt)}, by ${each.changedBy ?? "staff"}: ${each.reason}`} />
              </small>
            )}
          </div>
          <OfferSwitch of={each} />
        </li>
      ))}
    </ul>
  );
}
