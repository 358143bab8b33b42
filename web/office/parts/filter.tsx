import type { ComponentChildren, JSX, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PeriodQuery } from "../../../client/index.ts";
import { linkWith, type Query, usePlace } from "../../page/address.ts";
import { Choice, Input, Submit } from "../../page/field.tsx";
import { useGames } from "../../play/game.ts";
import { pasted } from "./format.ts";
import { useStaff } from "./staff.ts";
import { minuteFor } from "./time.ts";

type Control = HTMLInputElement | HTMLSelectElement;
const controlsOf = (form: HTMLFormElement | null): Control[] => [...(form?.querySelectorAll<Control>("[name]") ?? [])];

/** A form whose fields are the address's query, by their names. A choice holds at once. */
export function Filter({ label = "Filter", children }: { label?: string; children: ComponentChildren }): JSX.Element {
  const { query } = usePlace();
  const { refresh } = useStaff();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    for (const control of controlsOf(form.current)) {
      control.value =
        query[control.name] ?? (control instanceof HTMLSelectElement ? control.options[0]?.value : "") ?? "";
    }
  }, [JSON.stringify(query)]);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const values = Object.fromEntries(controlsOf(form.current).map(({ name, value }) => [name, pasted(value)]));
    const address = linkWith({ ...values, cursor: null });
    if (address === location.hash) refresh();
    else location.assign(address);
  }

  return (
    <form
      ref={form}
      class="row filter"
      onSubmit={submit}
      onChange={({ target }) => target instanceof HTMLSelectElement && form.current?.requestSubmit()}
    >
      {children}
      <Submit label={label} />
    </form>
  );
}

export const ANY = ["", "Any"] as const;
export const asOptions = (names: readonly string[]): (readonly [string, string])[] => names.map((name) => [name, name]);

/** `of` names the moment that the list goes by, where its rows have several. */
export function TimeFields({ of }: { of?: "Started" | "Ended" }): JSX.Element {
  const { timeZone } = useStaff().me;
  return (
    <>
      <Input label={`${of ? `${of} from` : "From"} (${timeZone})`} name="from" type="datetime-local" />
      <Input label={`To (${timeZone})`} name="to" type="datetime-local" />
    </>
  );
}

/** What `TimeFields` put in the address. */
export const periodIn = ({ from, to }: Query): PeriodQuery => ({
  from: from && minuteFor(from, "earlier"),
  to: to && minuteFor(to, "later"),
});

export function GameField(): JSX.Element {
  const { ids, nameOf } = useGames();
  return <Choice label="Game" name="game" options={[ANY, ...ids.map((id) => [id, nameOf(id)] as const)]} />;
}

/** With those that no longer take bets, whose records remain. `all` names the choice of none. */
export function CurrencyField({ all }: { all?: string }): JSX.Element {
  const options = asOptions(Object.keys(useStaff().catalogue.decimals));
  return <Choice label="Currency" name="currency" options={all ? [["", all], ...options] : options} />;
}

export function PlatformField(): JSX.Element | null {
  const { platforms, casino } = useStaff();
  return casino === null && platforms.length > 0 ? (
    <Choice label="Casino" name="platform" options={[ANY, ...asOptions(platforms)]} />
  ) : null;
}
