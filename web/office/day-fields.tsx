import type { JSX } from "preact";
import { Field } from "../page/field.tsx";

/** Gives a form the values `from` and `to`. */
export function DayFields({ initial, required = false }: { initial?: string; required?: boolean }): JSX.Element {
  const field = (name: string, label: string): JSX.Element => (
    <Field label={label}>
      {(id) => <input id={id} name={name} type="date" required={required} defaultValue={initial} />}
    </Field>
  );
  return (
    <>
      {field("from", "First day")}
      {field("to", "Last day")}
    </>
  );
}
