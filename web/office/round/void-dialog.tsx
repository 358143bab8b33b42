import type { JSX } from "preact";
import type { Round } from "../../../client/index.ts";
import { Dialog } from "../../page/dialog.tsx";
import { Field, withValues } from "../../page/field.tsx";
import { useAttempt } from "../../page/use-answer.ts";
import { Problem, speechIn, useStaff } from "../desk.tsx";

interface Props {
  round: Round;
  onVoided(): void;
  onClose(): void;
}

export function VoidDialog({ round, onVoided, onClose }: Props): JSX.Element {
  const staff = useStaff();
  const voiding = useAttempt();
  const { money } = speechIn(round.currency);
  const shares: { staked: number; paid: number | null }[] = round.game === "deuces-wild" ? [round] : round.seats;
  const sum = (figure: "staked" | "paid"): string =>
    money(shares.reduce((all, share) => all + (share[figure] ?? 0), 0));
  const submit = withValues(({ reason = "" }) =>
    voiding.run(() => staff.voidRound(round.id, { reason }).then(onVoided)),
  );
  return (
    <Dialog title="Void this round" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <p>
          As the round stands, {sum("staked")} of stakes go back and {sum("paid")} of payouts are taken back, which can
          leave a balance below zero. A void cannot be undone.
        </p>
        <Field label="Reason, which is kept with your name">
          {(id) => <textarea id={id} name="reason" required maxLength={1000} rows={3} />}
        </Field>
        <Problem error={voiding.error} />
        <button type="submit" class="button danger" aria-disabled={voiding.busy}>
          Void the round
        </button>
      </form>
    </Dialog>
  );
}
