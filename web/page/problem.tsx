import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { CroupierError } from "../../client/index.ts";
import { useI18n } from "../words/i18n.ts";

/** Turns an error into a sentence. Unless a page has words of its own, they are the server's. */
export const ExplainContext = createContext((error: unknown): string => {
  const text = error instanceof Error ? error.message : String(error);
  const unsure = error instanceof CroupierError && error.uncertain && error.idempotencyKey;
  return unsure ? `${text} It may have gone through all the same: reload to see.` : text;
});

/** `error` may also be the sentence itself. */
export function Problem({ error }: { error: unknown }): JSX.Element | null {
  const explain = useContext(ExplainContext);
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {typeof error === "string" ? error : explain(error)}
    </p>
  );
}

/** Stands in for something that has not loaded, or could not. */
export function Loading({ error }: { error: unknown }): JSX.Element {
  const { say } = useI18n();
  return error ? <Problem error={error} /> : <p class="muted">{say("shell.loading")}</p>;
}
