import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Action } from "../../page/action.tsx";
import { Problem } from "../../page/problem.tsx";
import { useAttempt } from "../../page/use-answer.ts";

/** Stands beside a button, and says that its work is under way or why it failed. */
export function Outcome({ of: { busy, error } }: { of: { busy: boolean; error: unknown } }): JSX.Element | null {
  const shown = useRef<HTMLDivElement>(null);
  // On a small screen it may lie beyond the edge of a dialog.
  useLayoutEffect(() => void shown.current?.scrollIntoView({ block: "nearest" }), [busy, error]);
  if (!busy && !error) return null;
  return (
    <div ref={shown} class="outcome">
      {busy ? (
        <p class="muted" role="status">
          Waiting for the server…
        </p>
      ) : (
        <Problem error={error} />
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
