import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Limit, LimitTerms } from "../../../client/index.ts";
import { Choice, Input } from "../../page/field.tsx";
import type { Filled } from "../parts/act-dialog.tsx";
import { AmountField, amountIn } from "../parts/amount-field.tsx";
import { limitName, money, optionsOf } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";
import { confirmed, type OfPlayer, type OfWallet, PlayerDialog } from "./player-dialog.tsx";

export const untilWhen = ({ until }: { until: string | null }): string =>
  until ? `until ${zonedTime(until)}` : "for good";

/** Sets a limit of the operator's, or lifts the one that is given. */
export function LimitDialog({ lifted, ...of }: OfWallet & { lifted?: Limit }): JSX.Element {
  const { staff } = useStaff();
  const { player, currency } = of;
  async function act({ values, why, options }: Filled): Promise<string> {
    const { kind, period } = lifted ?? (values as Pick<LimitTerms, "kind" | "period">);
    const amount = lifted ? null : amountIn(values.amount, currency, 0);
    const wallet = { playerId: player.playerId, currency };
    const { protection } = await staff.setLimit(
      wallet,
      { kind, period, amount, ...why, ...confirmed(player) },
      options,
    );
    const limit = protection.limits.find((each) => each.kind === kind && each.period === period);
    const now = `${limitName({ kind, period })}: ${limit ? money(limit.amount, currency) : "none"}`;
    const waiting = limit?.operator.pending;
    if (waiting) return `${now} for now. The change takes effect at ${zonedTime(waiting.effectiveAt)}.`;
    return limit?.setBy === "player" ? `${now}, since the player’s own is no looser.` : `${now}.`;
  }
  // A casino's player deposits at the casino, where no limit of ours applies.
  const atCasino = player.wallets.some(({ platform }) => platform);
  const kinds = optionsOf("limitKind").filter(([kind]) => kind !== "deposit" || !atCasino);
  const [title, confirm] = lifted ? ["Lift a limit of", "Lift the limit"] : ["Set a limit for", "Set the limit"];
  return (
    <PlayerDialog {...of} title={`${title} ${player.playerId}`} confirm={confirm} act={act}>
      {lifted ? (
        <b>{limitName(lifted)}</b>
      ) : (
        <div class="fields">
          <Choice label="Kind" name="kind" options={kinds} />
          <Choice label="Period" name="period" options={optionsOf("limitPeriod")} />
          <AmountField currency={currency} />
        </div>
      )}
      <p class="muted">
        A stricter limit holds at once, and a looser one or none after 24 hours. The stricter of yours and the player’s
        own counts. A limit in one real currency closes the others, and their first limit takes 24 hours too.
      </p>
    </PlayerDialog>
  );
}

export function ExcludeDialog({ player }: OfPlayer): JSX.Element {
  const { staff } = useStaff();
  const [forGood, setForGood] = useState(false);
  async function act({ values, why, options }: Filled): Promise<string> {
    const days = forGood ? null : Number(values.days);
    const { exclusion } = await staff.exclude(player.playerId, { days, ...why, ...confirmed(player) }, options);
    return `The player is excluded ${exclusion ? untilWhen(exclusion) : ""}.`;
  }
  return (
    <PlayerDialog player={player} title={`Exclude ${player.playerId}`} confirm="Exclude the player" danger act={act}>
      <p>
        They can neither deposit nor bet real money, in any currency. Open rounds finish, and money can be withdrawn.{" "}
        <b>Nobody can shorten or lift an exclusion.</b> For something that can be undone, suspend them.
      </p>
      <div class="fields">
        <Input label="Days" name="days" type="number" min={1} max={36_500} required disabled={forGood} />
      </div>
      <label class="tick">
        <input type="checkbox" checked={forGood} onChange={(event) => setForGood(event.currentTarget.checked)} />
        For good
      </label>
    </PlayerDialog>
  );
}

export function SuspendDialog({ player }: OfPlayer): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.suspend(player.playerId, { ...why, ...confirmed(player) }, options).then(() => "The player is suspended.");
  return (
    <PlayerDialog player={player} title={`Suspend ${player.playerId}`} confirm="Suspend the player" danger act={act}>
      <p>They can neither deposit nor place a new bet until they are reinstated. Open rounds finish.</p>
    </PlayerDialog>
  );
}

export function ReinstateDialog({ player }: OfPlayer): JSX.Element {
  const { staff } = useStaff();
  async function act({ why, options }: Filled): Promise<string> {
    const { exclusion } = await staff.reinstate(player.playerId, why, options);
    return `The suspension is lifted.${exclusion ? ` They stay excluded ${untilWhen(exclusion)}.` : ""}`;
  }
  return (
    <PlayerDialog player={player} title={`Reinstate ${player.playerId}`} confirm="Reinstate the player" act={act}>
      <p>This lifts the suspension, and never an exclusion or a limit.</p>
    </PlayerDialog>
  );
}
