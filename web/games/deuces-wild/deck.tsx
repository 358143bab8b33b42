import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Action } from "../../page/action.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Input, Submit, withValues } from "../../page/field.tsx";
import { Problem } from "../../page/problem.tsx";
import { ControlButton } from "../../play/control.tsx";
import { DraggableChip } from "../../play/draggable-chip.tsx";
import { useSession } from "../../play/session.ts";
import { parseAmount } from "../../words/amount.ts";
import { useI18n } from "../../words/i18n.ts";
import type { MachineControls } from "./controls.ts";
import "./deck.css";

interface Props {
  controls: MachineControls;
}

export function ButtonDeck({ controls: { holds, coinsOut, hint, betOne, betMax, main } }: Props): JSX.Element {
  return (
    <div class="deck">
      {holds.map((control) => (
        <ControlButton key={control.meaning} control={control} look="key key-hold" />
      ))}
      {coinsOut && <ControlButton control={coinsOut} look={hint ? "key" : "key key-wide"} />}
      {hint && <ControlButton control={hint} look={coinsOut ? "key" : "key key-wide"} />}
      <ControlButton control={betOne} look={coinsOut || hint ? "key key-bet" : "key key-bet key-wide"} />
      <ControlButton control={betMax} look={coinsOut || hint ? "key key-bet" : "key key-bet key-wide"} />
      <ControlButton control={main} look="key key-deal" />
    </div>
  );
}

export function CoinSlot({ controls, empty }: Props & { empty: boolean }): JSX.Element {
  const { say } = useI18n();
  return (
    <fieldset class="coin-panel coin-slot">
      <legend>{say("deuces.slot")}</legend>
      <span class="slot-mouth" data-drop="slot" data-empty={empty} />
      <div class="rack">
        {controls.chips.map(({ value, label, onPress }) => (
          <DraggableChip key={value} value={value} label={label} onPress={onPress} onDrop={onPress || undefined} />
        ))}
      </div>
    </fieldset>
  );
}

export function CoinValues({ controls }: Props): JSX.Element {
  const { say } = useI18n();
  return (
    <fieldset class="coin-panel coin-values">
      <legend>{say("deuces.coinValue")}</legend>
      {controls.coinValues.map(({ meaning, label, chosen, onPress }) => (
        <button
          key={meaning}
          type="button"
          aria-pressed={chosen}
          aria-disabled={!onPress}
          onClick={onPress || undefined}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** Moves a part of the meter back to the balance. */
export function TakeOut({ controls, meter }: Props & { meter: number }): JSX.Element {
  const { say, money, decimals } = useI18n();
  const { settling } = useSession();
  const [step, setStep] = useState<"closed" | "open" | "mistyped">("closed");
  const close = (): void => {
    setStep("closed");
    settling.start();
  };
  const submit = withValues(({ amount: typed = "" }) => {
    const amount = parseAmount(typed, decimals);
    if (!amount || amount > meter) return setStep("mistyped");
    const press = controls.takeOut(amount);
    if (!press) return;
    press();
    close();
  });
  return (
    <>
      <Action look="link take-out" label={say("deuces.takeOut")} onPress={meter > 0 && (() => setStep("open"))} />
      {step !== "closed" && (
        <Dialog title={say("deuces.takeOut")} onClose={close}>
          <form class="row" onSubmit={submit}>
            <Input label={say("limits.amount")} name="amount" inputMode="decimal" size={10} autocomplete="off" />
            <Submit look="button primary" label={say("deuces.toBalance")} />
          </form>
          <Problem error={step === "mistyped" && say("deuces.upTo", { meter: money(meter) })} />
        </Dialog>
      )}
    </>
  );
}
