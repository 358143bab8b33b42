import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { CroupierError, type Currency, type StaffClient } from "../../client/index.ts";
import { type Speech, speechOf } from "../words/speech.ts";

export const CURRENCIES = ["EUR", "USD", "GBP", "FUN"] as const satisfies readonly Currency[];

const speeches = new Map<Currency, Speech>();

/** The back office is in English. */
export function speechIn(currency: Currency): Speech {
  const speech = speeches.get(currency) ?? speechOf("en", currency);
  speeches.set(currency, speech);
  return speech;
}

/** In UTC, as the command line and the exports give it, so that staff in two countries mean the same moment. */
export const utc = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 19)}`;

export const StaffContext = createContext<StaffClient | null>(null);

export function useStaff(): StaffClient {
  const staff = useContext(StaffContext);
  if (!staff) throw new Error("There is no staff client above this component");
  return staff;
}

export function Problem({ error }: { error: unknown }): JSX.Element | null {
  if (!error) return null;
  const unsure = error instanceof CroupierError && error.uncertain && error.idempotencyKey;
  return (
    <p class="problem" role="alert">
      {error instanceof Error ? error.message : String(error)}
      {unsure && " It may have gone through all the same: reload to see."}
    </p>
  );
}

export function Loading({ error }: { error: unknown }): JSX.Element {
  return error ? <Problem error={error} /> : <p class="muted">Loading…</p>;
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="panel stack">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
