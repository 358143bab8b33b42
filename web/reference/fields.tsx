import { createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Schema } from "../../functions/features/openapi/schema.ts";
import { Prose } from "./prose.tsx";

type Schemas = Record<string, Schema>;

/** The document's named schemas. */
export const SchemasContext = createContext<Schemas>({});

const nameOf = ({ $ref = "" }: Schema): string => $ref.slice($ref.lastIndexOf("/") + 1);

/** What a schema is made of, past references, lists and null. */
function coreOf(schema: Schema, schemas: Schemas): Schema {
  const inner = schemas[nameOf(schema)] ?? schema.items ?? schema.anyOf?.find(({ $ref }) => $ref);
  return inner ? coreOf(inner, schemas) : schema;
}

function typeOf(schema: Schema): string {
  const { $ref, anyOf, type = "anything", format, items, additionalProperties: values } = schema;
  if ($ref) return nameOf(schema);
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  const words: Record<string, string | false | undefined> = {
    array: items && `list of ${typeOf(items)}`,
    object: typeof values === "object" && values.type && `map of ${typeOf(values)}`,
    string: format,
  };
  return [type]
    .flat()
    .map((each) => words[each] || each)
    .join(" or ");
}

function rangeOf(least: number | undefined, most: number | undefined, unit = ""): string | undefined {
  // zod gives every integer the bounds of a safe one, which tell a reader nothing.
  const [from, to] = [least, most].map((bound) =>
    bound === undefined || Math.abs(bound) >= Number.MAX_SAFE_INTEGER ? null : bound.toLocaleString("en"),
  );
  if (from && to) return `${from} to ${to}${unit}`;
  return from ? `at least ${from}${unit}` : to ? `at most ${to}${unit}` : undefined;
}

function limitsOf(schema: Schema, { enum: values, pattern, format, "x-enumDescriptions": explained }: Schema): string {
  const { minimum, exclusiveMinimum, maximum, minLength, maxLength, minItems, maxItems, default: usual } = schema;
  return [
    !explained && values?.map((value) => `\`${value}\``).join(" "),
    exclusiveMinimum !== undefined && `over ${exclusiveMinimum}`,
    rangeOf(minimum, maximum),
    rangeOf(minLength, maxLength, " characters"),
    rangeOf(minItems, maxItems, " items"),
    pattern && !format && `matches \`${pattern}\``,
    usual !== undefined && `by default \`${JSON.stringify(usual)}\``,
  ]
    .filter(Boolean)
    .join(", ");
}

interface Field {
  name: string;
  schema: Schema;
  /** Such as "required". */
  remark: string;
}

/** Opens to a shape's fields. They are made only then, since shapes nest deeply. */
function Nested({ label, schema, sent }: { label: string; schema: Schema; sent: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="nested" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {open && <Members schema={schema} sent={sent} />}
    </details>
  );
}

export function Fields({ fields, sent = false }: { fields: Field[]; sent?: boolean }): JSX.Element {
  const schemas = useContext(SchemasContext);
  return (
    <ul class="fields">
      {fields.map(({ name, schema, remark }) => {
        const core = coreOf(schema, schemas);
        const [description, limits] = [schema.description ?? core.description, limitsOf(schema, core)];
        const hasMembers = core.oneOf ?? Object.keys(core.properties ?? {}).length > 0;
        return (
          <li key={name}>
            <p>
              <code class="name">{name}</code> <span class="type">{typeOf(schema)}</span>{" "}
              {remark && <span class="remark">{remark}</span>}
            </p>
            {description && (
              <p>
                <Prose text={description} />
              </p>
            )}
            {limits && (
              <p class="muted limits">
                <Prose text={limits} />
              </p>
            )}
            {hasMembers && <Nested label={`Fields of ${name}`} schema={core} sent={sent} />}
          </li>
        );
      })}
    </ul>
  );
}

/** An object's fields, or a union's members. In what is `sent` the required ones are marked, and else the others. */
function Members({ schema, sent }: { schema: Schema; sent: boolean }): JSX.Element {
  const { properties = {}, required = [], discriminator } = coreOf(schema, useContext(SchemasContext));
  if (discriminator) {
    return (
      <>
        {Object.entries(discriminator.mapping).map(([value, $ref]) => (
          <Nested
            key={value}
            label={`${nameOf({ $ref })}, if ${discriminator.propertyName} is ${value}`}
            schema={{ $ref }}
            sent={sent}
          />
        ))}
      </>
    );
  }
  const [always, sometimes] = sent ? ["required", ""] : ["", "may be absent"];
  const fields = Object.entries(properties).map(([name, each]) => ({
    name,
    schema: each,
    remark: required.includes(name) ? always : sometimes,
  }));
  return <Fields fields={fields} sent={sent} />;
}

/** A body or an answer. */
export function Shape({ media, schema, sent }: { media: string; schema: Schema; sent: boolean }): JSX.Element {
  const { properties, additionalProperties } = coreOf(schema, useContext(SchemasContext));
  const isEmpty = Object.keys(properties ?? {}).length === 0 && additionalProperties === false;
  return (
    <>
      <p class="muted">
        <span class="type">{typeOf(schema)}</span> as {media}
        {isEmpty && <Prose text=". It has no fields: send `{}`, or nothing" />}
      </p>
      <Members schema={schema} sent={sent} />
    </>
  );
}
