import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EntryAnswer } from "../../../client/index.ts";
import { Choice, Input } from "../../page/field.tsx";
import type { Filled } from "../parts/act-dialog.tsx";
import { AmountField, amountIn } from "../parts/amount-field.tsx";
import { money, pasted } from "../parts/format.ts";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { confirmed, type OfWallet, PlayerDialog } from "./player-dialog.tsx";

/** A reference that was used before answers with the entry that it booked then, and moves nothing. */
function useBooking({ player: { playerId }, currency }: OfWallet) {
  const { staff } = useStaff();
  const wallet = { playerId, currency };
  return async (verb: string, { values }: Filled, book: (reference: string) => Promise<EntryAnswer>) => {
    const reference = pasted(values.reference ?? "");
    const earlier = await staff.reference(wallet, reference).catch(() => null);
    const { entry } = await book(reference);
    const amount = money(entry.amount, currency);
    if (earlier) return `This reference had booked ${amount} already, so nothing more has moved.`;
    return `${verb} ${amount}. The balance is ${money(entry.balance, currency)}.`;
  };
}

function Balance({ player: { playerId }, currency }: OfWallet): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.wallet({ playerId, currency }), [playerId, currency], LIVE_MS);
  return (
    <Shown of={answer}>
      {({ wallet }) => (
        <p>
          The balance is <b>{money(wallet.balance, currency)}</b>.
        </p>
      )}
    </Shown>
  );
}

const ReferenceField = (): JSX.Element => (
  <Input label="Reference, which books only once" name="reference" required maxLength={128} autocomplete="off" />
);

export function TransferDialog({ way, ...of }: OfWallet & { way: "deposit" | "withdraw" }): JSX.Element {
  const { staff } = useStaff();
  const { player, currency } = of;
  const booking = useBooking(of);
  const [all, setAll] = useState(false);
  const wallet = { playerId: player.playerId, currency };
  const depositing = way === "deposit";
  async function act(filled: Filled): Promise<string> {
    const { values, options } = filled;
    if (all) return booking("Withdrew", filled, (reference) => staff.withdraw(wallet, { all, reference }, options));
    const amount = amountIn(values.amount, currency);
    return booking(depositing ? "Deposited" : "Withdrew", filled, (reference) =>
      staff[way](wallet, { amount, reference }, options),
    );
  }
  const title = depositing ? `Deposit for ${player.playerId}` : `Withdraw for ${player.playerId}`;
  return (
    <PlayerDialog {...of} title={title} confirm={depositing ? "Deposit" : "Withdraw"} reason={false} act={act}>
      <Balance {...of} />
      <div class="fields">
        {!all && <AmountField currency={currency} />}
        <ReferenceField />
      </div>
      {!depositing && (
        <label class="tick">
          <input type="checkbox" name="all" checked={all} onChange={(event) => setAll(event.currentTarget.checked)} />
          The whole balance
        </label>
      )}
    </PlayerDialog>
  );
}

const WAYS = [
  ["credit", "Credit the player"],
  ["debit", "Debit the player"],
] as const;

export function AdjustDialog(of: OfWallet): JSX.Element {
  const { staff } = useStaff();
  const { player, currency } = of;
  const booking = useBooking(of);
  async function act(filled: Filled): Promise<string> {
    const { values, why, options } = filled;
    const debit = values.way === "debit";
    const amount = amountIn(values.amount, currency) * (debit ? -1 : 1);
    const terms = { amount, ...why, ...confirmed(player), ...(values.roundId && { roundId: pasted(values.roundId) }) };
    return booking(debit ? "Debited" : "Credited", filled, (reference) =>
      staff.adjust({ playerId: player.playerId, currency }, { ...terms, reference }, options),
    );
  }
  return (
    <PlayerDialog {...of} title={`Adjust the balance of ${player.playerId}`} confirm="Book the adjustment" act={act}>
      <Balance {...of} />
      <div class="fields">
        <Choice label="Direction" name="way" options={WAYS} />
        <AmountField currency={currency} />
        <ReferenceField />
        <Input label="Round id (optional)" name="roundId" autocomplete="off" />
      </div>
      <p class="muted">It is booked against the house. The player sees the entry, but not the reason or your id.</p>
    </PlayerDialog>
  );
}

export function CloseSessionsDialog(of: OfWallet): JSX.Element {
  const { staff } = useStaff();
  const { playerId } = of.player;
  async function act({ why, options }: Filled): Promise<string> {
    const { wallet } = await staff.closeSessions({ playerId, currency: of.currency }, { ...why, ...options });
    const balance = wallet.platform ? `kept by ${wallet.platform}` : money(wallet.balance, of.currency);
    return `The sessions are closed. The balance is ${balance}.`;
  }
  return (
    <PlayerDialog {...of} title={`Close the sessions of ${playerId}`} confirm="Close the sessions" danger act={act}>
      <p>
        What is on the meter goes back to the balance, and no {of.currency} game that is open now can bet again. A new
        session can.
      </p>
    </PlayerDialog>
  );
}
