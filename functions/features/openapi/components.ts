// Generators name a class after its component. An inline object becomes an untyped map in some, and in others a class
// such as `PostAdminRoundsByIdVoid200Response`, once for each route. So every object, union and enum is given a name.
import { present } from "../../../domain/invariant.ts";
import type { Schema } from "./schema.ts";

const PREFIX = "#/components/schemas/";
const NULL: Schema = { type: "null" };

export const pascalCase = (text: string): string =>
  text.replace(/(?:[\W_]+|^)(\w?)/g, (_, letter: string) => letter.toUpperCase());
const singular = (name: string): string => name.replace(/ies$/, "y").replace(/s$/, "");
const typesOf = ({ type = [] }: Schema): string[] => [type].flat();
const isNull = ({ type }: Schema): boolean => type === "null";

/** Takes null out of a schema, in whichever way the generator from zod has put it in. */
function withoutNull(schema: Schema): { core: Schema; nullable: boolean } {
  const { allOf, oneOf, enum: values, ...rest } = schema;
  // Its form for a nullable reference, `allOf: [reference, {type: [object, null]}]`, does not in fact allow null.
  if (allOf?.some((part) => typesOf(part).includes("null")))
    return { core: { ...rest, ...allOf.find(({ $ref }) => $ref) }, nullable: true };
  if (oneOf?.some(isNull)) return { core: { ...rest, oneOf: oneOf.filter((each) => !isNull(each)) }, nullable: true };
  const [type, ...others] = typesOf(schema).filter((each) => each !== "null");
  if (type === undefined || others.length > 0 || !typesOf(schema).includes("null"))
    return { core: schema, nullable: false };
  return { core: { ...schema, type, ...(values && { enum: values.filter((each) => each !== null) }) }, nullable: true };
}

function orNull({ description, ...schema }: Schema): Schema {
  const isPlain = typeof schema.type === "string" && !schema.enum;
  const either = isPlain ? { ...schema, type: [...typesOf(schema), "null"] } : { anyOf: [schema, NULL] };
  return { ...either, ...(description && { description }) };
}

/** One flat choice, without the empty string, which a platform may send in place of null. */
function flattened({ anyOf = [], ...rest }: Schema): Schema {
  const choices = anyOf.flatMap((each) => each.anyOf ?? [each]).filter((each) => each.enum?.[0] !== "");
  const [only, ...others] = choices.filter((each) => !isNull(each));
  return only && others.length === 0 ? orNull({ ...rest, ...only }) : { ...rest, anyOf: choices };
}

/** The document's named schemas. Shapes that are the same share one name. */
export class Components {
  readonly schemas: Record<string, Schema> = {};
  private readonly names = new Map<string, string>();
  private readonly given: Record<string, Schema>;
  private readonly better: Readonly<Record<string, string>>;

  /** `given` are those that their zod schemas name. `better` replaces names that are made here. */
  constructor(given: Record<string, Schema>, better: Readonly<Record<string, string>>) {
    this.given = given;
    this.better = better;
    for (const [name, schema] of Object.entries(given)) if (schema.enum) this.names.set(JSON.stringify(schema), name);
    for (const [name, schema] of Object.entries(given))
      this.schemas[name] = this.within(withoutNull(schema).core, name);
  }

  /** The schema to put in this one's place: a reference, if it deserves a name. */
  name(schema: Schema, wanted: string): Schema {
    if (schema.anyOf) return flattened(schema);
    const { core, nullable } = withoutNull(schema);
    const { description, default: usual, ...shape } = core;
    const named = {
      ...this.nameShape(shape, this.better[wanted] ?? wanted),
      ...(description && { description }),
      ...(usual !== undefined && { default: usual }),
    };
    return nullable || withoutNull(this.target(core)).nullable ? orNull(named) : named;
  }

  private target(schema: Schema): Schema {
    return schema.$ref ? present(this.given[schema.$ref.slice(PREFIX.length)], schema.$ref) : schema;
  }

  private nameShape({ prefixItems, ...schema }: Schema, name: string): Schema {
    // Few generators know tuples.
    if (prefixItems) return this.nameShape({ ...schema, items: { oneOf: prefixItems } }, name);
    const isEnum = schema.type === "string" && (schema.enum?.length ?? 0) > 1;
    const isRecord = schema.properties && (Object.keys(schema.properties).length > 0 || !schema.additionalProperties);
    if (!isEnum && !isRecord && !schema.oneOf && !schema.allOf) return this.within(schema, name);
    const { discriminator: _, ...shape } = schema;
    const key = JSON.stringify(shape);
    if (!this.names.has(key)) {
      if (name in this.given || [...this.names.values()].includes(name))
        throw new Error(`Two shapes are named ${name}`);
      this.names.set(key, name);
      this.schemas[name] = this.within(schema, name);
    }
    return { $ref: PREFIX + this.names.get(key) };
  }

  /** The same schema, with its parts named. */
  private within(schema: Schema, name: string): Schema {
    const { properties, items, oneOf, allOf } = schema;
    if (oneOf) return this.union(oneOf, name);
    if (allOf) return this.union(this.distributed(allOf), name);
    if (items) return { ...schema, items: this.name(items, singular(name)) };
    if (!properties) return schema;
    const fields = Object.entries(properties).map(([field, each]) => [
      field,
      this.name(each, name + pascalCase(field)),
    ]);
    return { ...schema, properties: Object.fromEntries(fields) };
  }

  /** A union with further fields becomes a union of objects that each have them, which any language can express. */
  private distributed([union, more]: Schema[]): Schema[] {
    return present(union?.oneOf, "the union")
      .map((member) => this.target(member))
      .map(({ properties, required = [] }) => ({
        type: "object",
        properties: { ...properties, ...more?.properties },
        required: [...required, ...(more?.required ?? [])],
      }));
  }

  /** Every union of objects in the API has one member for each game. */
  private union(members: Schema[], name: string): Schema {
    const named = members.map((member): [string, Schema] => {
      const game = String(present(this.target(member).properties?.game?.enum?.[0], `the game of a ${name}`));
      return [game, this.name(member, pascalCase(game) + name)];
    });
    const mapping = Object.fromEntries(named.map(([game, { $ref }]) => [game, String($ref)]));
    return { oneOf: named.map(([, member]) => member), discriminator: { propertyName: "game", mapping } };
  }
}
