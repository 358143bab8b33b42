import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Currency, Table, TableChange } from "../../../client/index.ts";
import { Choice, Input } from "../../page/field.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { ActDialog, type Filled } from "../parts/act-dialog.tsx";
import { AmountField, amountIn } from "../parts/amount-field.tsx";
import { Mistake } from "../parts/explain.ts";
import { asOptions } from "../parts/filter.tsx";
import { listIn } from "../parts/format.ts";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";

type Limits = Table["limits"];

const LIMIT_LABELS: Record<keyof Limits, string> = {
  minAnte: "Smallest ante",
  maxAnte: "Largest ante",
  minBonus: "Smallest bonus",
  maxBonus: "Largest bonus",
};
const LIMITS = Object.keys(LIMIT_LABELS) as (keyof Limits)[];

/** With no table, a field that is left empty gets the server's own setting. */
function TermsFields({ table, currency }: { table?: Table; currency: Currency }): JSX.Element {
  const [waits, setWaits] = useState(table?.waitSeconds !== null);
  const seconds = (name: string, label: string, initial: number | null | undefined): JSX.Element => (
    <Input
      label={label}
      name={name}
      type="number"
      step="any"
      min={0}
      required={Boolean(initial)}
      defaultValue={initial ?? ""}
    />
  );
  return (
    <>
      <div class="fields">
        {LIMITS.map((name) => (
          <AmountField
            key={name}
            name={name}
            label={LIMIT_LABELS[name]}
            currency={currency}
            initial={table?.limits[name]}
            optional={!table}
          />
        ))}
        {seconds("bettingSeconds", "Seconds to bet", table?.bettingSeconds)}
        {seconds("actionSeconds", "Seconds to act", table?.actionSeconds)}
      </div>
      {!table && <p class="muted">A limit or a clock that is left empty gets the usual one.</p>}
      <div class="fields">
        <label class="tick">
          <input
            type="checkbox"
            name="waits"
            checked={waits}
            onChange={(event) => setWaits(event.currentTarget.checked)}
          />
          Hold the deal for seated players who have yet to bet
        </label>
        {waits &&
          seconds("waitSeconds", "Seconds to wait for them", table && (table.waitSeconds ?? table.bettingSeconds))}
      </div>
    </>
  );
}

function termsIn(values: Filled["values"], currency: Currency) {
  const seconds = (name: string): number | undefined => (values[name] ? Number(values[name]) : undefined);
  const given = LIMITS.filter((name) => values[name]);
  return {
    name: values.name ?? "",
    bettingSeconds: seconds("bettingSeconds"),
    actionSeconds: seconds("actionSeconds"),
    waitSeconds: values.waits ? seconds("waitSeconds") : null,
    limits: Object.fromEntries(given.map((name) => [name, amountIn(values[name], currency)])) as Partial<Limits>,
  };
}

export function OpenTableDialog({ initial }: { initial?: Currency | undefined }): JSX.Element {
  const { staff, catalogue, platforms: casinos } = useStaff();
  // A casino may have a currency that the deployment lacks.
  const currencies = casinos.length > 0 ? Object.keys(catalogue.decimals) : catalogue.currencies;
  const [currency, setCurrency] = useState(currencies.find((each) => each === initial) ?? currencies[0] ?? "");
  async function act({ values, why, options }: Filled): Promise<string> {
    const seats = values.seats ? Number(values.seats) : undefined;
    const platforms = values.platforms ? listIn(values.platforms) : undefined;
    const { table } = await staff.openTable(
      { ...termsIn(values, currency), currency, seats, platforms, ...why },
      options,
    );
    return `The table “${table.name}” is open.`;
  }
  return (
    <ActDialog title="Open a table" confirm="Open the table" currency={currency} act={act}>
      <Input label="Name, which players see" name="name" required maxLength={64} autocomplete="off" />
      <div class="fields">
        <Choice
          label="Currency"
          name="currency"
          options={asOptions(currencies)}
          value={currency}
          onChange={(event) => setCurrency(event.currentTarget.value)}
        />
        <Input label="Seats" name="seats" type="number" min={1} placeholder="All" />
      </div>
      {casinos.length > 0 && (
        <>
          <Input
            label="Only for these casinos, with commas between"
            name="platforms"
            placeholder="Everyone"
            list="casinos"
            autocomplete="off"
          />
          <datalist id="casinos">
            {casinos.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </datalist>
        </>
      )}
      <TermsFields currency={currency} />
    </ActDialog>
  );
}

/** Only these are sent, so that a colleague's change to something else stands. */
const differing = <Terms extends object>(terms: Terms, old: Record<keyof Terms, unknown>): Partial<Terms> =>
  Object.fromEntries(
    Object.entries(terms).filter(([name, value]) => value !== old[name as keyof Terms]),
  ) as Partial<Terms>;

export function ChangeTableDialog({ table: { id, name, currency } }: { table: Table }): JSX.Element {
  const { staff } = useStaff();
  const now = useAnswer(() => staff.table(id), [id]);
  async function act({ values, why, options }: Filled): Promise<string> {
    if (!now.value) throw new Mistake("The table has not been read yet.");
    const { limits, ...terms } = termsIn(values, currency);
    const newLimits = differing(limits, now.value.table.limits);
    const change: TableChange = differing(terms, now.value.table);
    if (Object.keys(newLimits).length > 0) change.limits = newLimits;
    if (Object.keys(change).length === 0) throw new Mistake("Nothing has been changed.");
    const { table } = await staff.changeTable(id, { ...change, ...why }, options);
    return `The table “${table.name}” is changed, from its next round.`;
  }
  return (
    <ActDialog title={`Change ${name}`} confirm="Change the table" currency={currency} act={act}>
      <p>A round in play keeps the terms that it started with.</p>
      <Shown of={now}>
        {({ table }) => (
          <>
            <Input label="Name, which players see" name="name" required maxLength={64} defaultValue={table.name} />
            <TermsFields table={table} currency={currency} />
          </>
        )}
      </Shown>
    </ActDialog>
  );
}

export function CloseTableDialog({ table: { id, name } }: { table: Table }): JSX.Element {
  const { staff } = useStaff();
  const seated = useFresh(() => staff.table(id), [id]).value?.table.seats.filter(({ taken }) => taken).length;
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.closeTable(id, why, options).then(() => `The table “${name}” is closed.`);
  return (
    <ActDialog title={`Close ${name}`} confirm="Close the table" danger act={act}>
      <p>
        It leaves the lobby at once, and the round in play finishes. A closed table cannot be opened again. Seats taken
        now: <b>{seated ?? "…"}</b>.
      </p>
    </ActDialog>
  );
}
