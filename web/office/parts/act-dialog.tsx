import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type CommandOptions, type Currency, randomId } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Field, Submit, withValues } from "../../page/field.tsx";
import { ExplainContext } from "../../page/problem.tsx";
import { Outcome } from "../../page/task.tsx";
import { useAttempt } from "../../page/use-answer.ts";
import { explain, Mistake } from "./explain.ts";
import { type Call, useMay } from "./roles.ts";
import { useStaff } from "./staff.ts";
import "./act-dialog.css";

export interface Filled {
  /** By the fields' names, without spaces at the ends. An empty one is left out. */
  values: Record<string, string | undefined>;
  why: { reason: string };
  options: CommandOptions;
}

interface Props {
  title: string;
  /** The button's words. */
  confirm: string;
  danger?: boolean;
  wide?: boolean;
  /** False where the records keep no reason. */
  reason?: boolean;
  /** Of the amounts in a refusal. */
  currency?: Currency;
  /** Resolves to a sentence that says what was done, or to the dialog that follows. */
  act(filled: Filled): Promise<string | JSX.Element>;
  children?: ComponentChildren;
}

/** Says what will happen, asks why, acts once, and keeps what was typed if that fails. */
export function ActDialog({
  title,
  confirm,
  danger,
  wide,
  reason = true,
  currency,
  act,
  children,
}: Props): JSX.Element {
  const { open, report, reportFailure, refresh, me } = useStaff();
  const acting = useAttempt();
  const form = useRef<HTMLFormElement>(null);
  // The same form sent again, after an answer was lost, must not act twice.
  const keys = useRef(new Map<string, string>()).current;
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("input, select, textarea")?.focus(), []);

  const labelOf = (name: string): string | null | undefined =>
    [...(form.current?.querySelectorAll("input") ?? [])].find((field) => field.name === name)?.labels?.[0]?.textContent;
  const inWords = (error: unknown): string => explain(error, { currency, labelOf });

  async function send(typed: Filled["values"]): Promise<void> {
    const values = Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, text?.trim() || undefined]));
    if (reason && !values.reason) throw new Mistake("The reason must say why.");
    const sent = JSON.stringify(values);
    const idempotencyKey = keys.get(sent) ?? randomId();
    keys.set(sent, idempotencyKey);
    // Back, or Escape pressed twice, takes the dialog away during the act. Another may be open by the end.
    const isOpen = (): boolean => form.current !== null;
    try {
      const outcome = await act({ values, why: { reason: values.reason ?? "" }, options: { idempotencyKey } });
      if (isOpen()) open(typeof outcome === "string" ? null : outcome);
      if (typeof outcome === "string") report(outcome);
    } catch (error) {
      if (error instanceof Mistake) {
        // The outcome is known, so the same form sent again is a new try.
        keys.delete(sent);
        refresh();
      }
      if (!isOpen()) reportFailure(`${title}: ${inWords(error)}`);
      throw error;
    }
  }

  return (
    <Dialog title={title} size={wide ? "wide" : undefined} locked={acting.busy} onClose={() => open(null)}>
      <form ref={form} class="stack" onSubmit={withValues((typed) => acting.run(() => send(typed)))}>
        {children}
        {reason && (
          <Field label={`Reason, which is kept with your id, ${me.id}`}>
            {(id) => <textarea id={id} name="reason" required maxLength={1000} rows={2} />}
          </Field>
        )}
        <ExplainContext.Provider value={inWords}>
          <Outcome of={acting} />
        </ExplainContext.Provider>
        <div class="row ends" aria-busy={acting.busy}>
          {/* What has been sent cannot be called back. */}
          <Action label="Cancel" onPress={!acting.busy && (() => open(null))} />
          <Submit look={danger ? "button danger" : "button primary"} label={confirm} />
        </div>
      </form>
    </Dialog>
  );
}

interface OfferProps {
  /** The call that the dialog will make. */
  to: Call;
  label: string;
  look?: "primary" | "danger" | undefined;
  /** The dialog. */
  children: JSX.Element;
}

/** A button that opens a dialog, for those whose role may do what it does. */
export function Offer({ to, label, look, children }: OfferProps): JSX.Element | null {
  const { open } = useStaff();
  const may = useMay();
  return may(to) ? <Action look={`button ${look ?? ""}`} label={`${label}…`} onPress={() => open(children)} /> : null;
}
