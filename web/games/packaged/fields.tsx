import type { JSX } from "preact";
import type { AnyValues, Field, Fields } from "../../../domain/packaged/fields.ts";
import { Choice, Input } from "../../page/field.tsx";

function firstValueOf(field: Field): unknown {
  if (!("min" in field)) return field[0];
  return field.of ? field.of.slice(0, field.min) : field.min;
}

export const firstValuesOf = (fields: Fields): AnyValues =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, firstValueOf(field)]));

/** Whether a number, or how many values are chosen, is within the field's bounds. */
export function fits(field: Field, value: unknown): boolean {
  if (!("min" in field)) return true;
  const number = Array.isArray(value) ? value.length : Number(value);
  return Number.isInteger(number) && number >= field.min && number <= field.max;
}

export function withBounds(label: string, field: Field): string {
  if (!("min" in field)) return label;
  return `${label} (${field.min === field.max ? field.min : `${field.min}–${field.max}`})`;
}

interface Props {
  label: string;
  field: Field;
  value: unknown;
  onChange(value: unknown): void;
}

export function FieldControl({ label, field, value, onChange }: Props): JSX.Element {
  if (!("min" in field)) {
    return (
      <Choice
        label={label}
        options={field.map((each, place) => [place, String(each)])}
        value={field.indexOf(value as string)}
        onChange={(event) => onChange(field[Number(event.currentTarget.value)])}
      />
    );
  }
  const { min, max, of: list } = field;
  const name = withBounds(label, field);
  if (!list) {
    return (
      <Input
        label={name}
        type="number"
        min={min}
        max={max}
        defaultValue={String(value)}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    );
  }
  const chosen = value as (string | number)[];
  const toggle = (item: string | number): void =>
    onChange(chosen.includes(item) ? chosen.filter((each) => each !== item) : [...chosen, item]);
  return (
    <fieldset class="game-picks">
      <legend>{name}</legend>
      {list.map((item) => (
        <button
          key={item}
          type="button"
          class="button"
          aria-pressed={chosen.includes(item)}
          onClick={() => toggle(item)}
        >
          {item}
        </button>
      ))}
    </fieldset>
  );
}
