import type { ComponentChildren, JSX, TargetedSubmitEvent } from "preact";
import { useId } from "preact/hooks";

export function Field({ label, children }: { label: string; children(id: string): ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  options: readonly (readonly [value: string, text: string])[];
}

export function Choice({ label, name, options }: ChoiceProps): JSX.Element {
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} name={name}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A submit handler that keeps the page and hands over the form's values by name, leaving out the empty ones. */
export function withValues(
  use: (values: Record<string, string | undefined>) => void,
): (event: TargetedSubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
    use(Object.fromEntries(entries.filter(([, value]) => value)));
  };
}
