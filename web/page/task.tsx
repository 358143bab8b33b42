import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { useI18n } from "../words/i18n.ts";
import { Action } from "./action.tsx";
import { ExplainContext, Problem } from "./problem.tsx";
import { useAttempt } from "./use-answer.ts";

interface OutcomeProps {
  of: { busy: boolean; error: unknown };
  /** What a failure means for the person, said before its cause. */
  failure?: string;
}

/** Stands beside a button, and says that its work is under way or why it failed. */
export function Outcome({ of: { busy, error }, failure }: OutcomeProps): JSX.Element | null {
  const { say } = useI18n();
  const explain = useContext(ExplainContext);
  const shown = useRef<HTMLDivElement>(null);
  // On a small screen it may lie beyond the edge of a dialog.
  useLayoutEffect(() => void shown.current?.scrollIntoView({ block: "nearest" }), [busy, error]);
  if (!busy && !error) return null;
  return (
    <div ref={shown} class="outcome">
      {busy ? (
        <p class="muted" role="status">
          {say("shell.waiting")}
        </p>
      ) : (
        <Problem error={failure ? `${failure} ${explain(error)}` : error} />
      )}
    </div>
  );
}

/** A button that does its work at once, with no dialog. */
export function Task({ label, look, run }: { label: string; look?: string; run(): Promise<unknown> }): JSX.Element {
  const attempt = useAttempt();
  return (
    <>
      <Action label={label} look={look} onPress={!attempt.busy && (() => attempt.run(run))} />
      <Outcome of={attempt} />
    </>
  );
}
