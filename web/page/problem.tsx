import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { useI18n } from "../words/i18n.ts";

/** Turns an error into a sentence. Each page provides its own. */
export const ExplainContext = createContext<(error: unknown) => string>(String);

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
