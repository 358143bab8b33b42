// What a player chooses with a bet or an action. A field is plain data, so that the routes can check it, a page can
// offer it, and `check-game` can fill it in.
import * as z from "zod";
import type { Random } from "../fairness/random.ts";

/** One value of a list, a whole number in a range, or `min` to `max` different values of a list. */
export type Field =
  | readonly (string | number | boolean)[]
  | { readonly min: number; readonly max: number; readonly of?: readonly (string | number)[] };

export type Fields = Readonly<Record<string, Field>>;

type ValueOf<F> = F extends readonly (infer Value)[]
  ? Value
  : F extends { of: readonly (infer Value)[] }
    ? Value[]
    : number;

/** What a player has chosen for these fields. */
export type Values<F> = { -readonly [Name in keyof F]: ValueOf<F[Name]> };
export type AnyValues = Record<string, unknown>;

function schemaOf(field: Field): z.ZodType {
  // The OpenAPI generator reads only the first value of a literal.
  const oneOf = (values: readonly (string | number | boolean)[]) => z.literal(values).meta({ enum: [...values] });
  if (!("min" in field)) return oneOf(field);
  if (!field.of) return z.int().min(field.min).max(field.max);
  return z
    .array(oneOf(field.of))
    .min(field.min)
    .max(field.max)
    .refine((values) => new Set(values).size === values.length, "must not repeat a value");
}

const NONE: Fields = {};
const schemas = new WeakMap<Fields, z.ZodObject>();

export function valuesSchema(fields: Fields = NONE): z.ZodObject {
  const schema =
    schemas.get(fields) ??
    z.strictObject(Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, schemaOf(field)])));
  schemas.set(fields, schema);
  return schema;
}

function randomValue(field: Field, random: Random): unknown {
  if (!("min" in field)) return random.pick(field);
  const number = random.int(field.min, field.max);
  return field.of ? random.shuffle(field.of).slice(0, number) : number;
}

export const randomValues = (fields: Fields = NONE, random: Random): AnyValues =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, randomValue(field, random)]));
