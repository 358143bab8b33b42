import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { WalletCheck, WalletCheckTerms } from "../../../client/index.ts";
import { Checks } from "../../page/checks.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Choice, Input } from "../../page/field.tsx";
import { ActDialog, type Filled } from "../parts/act-dialog.tsx";
import { AmountField, amountIn } from "../parts/amount-field.tsx";
import { asOptions } from "../parts/filter.tsx";
import { PLAY_MONEY } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { formOf } from "./protocols.ts";

function Result({ platform, result: { ok, checks } }: { platform: string; result: WalletCheck }): JSX.Element {
  const { open } = useStaff();
  const title = `The wallet of ${platform} ${ok ? "answered every case rightly" : "did not pass"}`;
  return (
    <Dialog title={title} size="wide" focusTitle onClose={() => open(null)}>
      <Checks checks={checks.map(({ name, ok, detail }) => ({ ok, text: `${name}: ${detail}` }))} />
    </Dialog>
  );
}

export function WalletCheckDialog({ platform, protocol }: { platform: string; protocol: string }): JSX.Element {
  const { staff, catalogue } = useStaff();
  const currencies = Object.keys(catalogue.decimals).filter((code) => code !== PLAY_MONEY);
  const [currency, setCurrency] = useState(currencies[0] ?? "");
  async function act({ values: { user, token, amount } }: Filled): Promise<JSX.Element> {
    const terms = { user, token, currency, amount: amountIn(amount, currency) } as WalletCheckTerms;
    return <Result platform={platform} result={await staff.checkPlatform(platform, terms)} />;
  }
  return (
    <ActDialog
      title={`Check the wallet of ${platform}`}
      confirm="Run the check"
      reason={false}
      currency={currency}
      act={act}
    >
      <p>
        It sends real bets, wins, repeats and rollbacks for a test player, and leaves the balance as it was. The player
        needs four stakes, and must not be playing.
      </p>
      <div class="fields">
        <Input label="Test player, by the casino’s id" name="user" required autocomplete="off" />
        {formOf(protocol).hasSessionToken && (
          <Input label="Session token at the casino" name="token" required autocomplete="off" />
        )}
        <Choice
          label="Currency"
          name="currency"
          options={asOptions(currencies)}
          value={currency}
          onChange={(event) => setCurrency(event.currentTarget.value)}
        />
        <AmountField key={currency} label="Stake" currency={currency} initial={100} />
      </div>
    </ActDialog>
  );
}
