// The manual's pages that are made from the code. infra/stack.test.ts makes that of the alarms.
import { expect, it } from "vitest";
import { settingsOf } from "../functions/core/config/config.ts";
import { STATUSES } from "../functions/core/http/problem.ts";
import { SHEETS } from "../functions/features/exports/write-files.ts";
import { MEANINGS } from "../functions/features/openapi/problems.ts";
import { code, expectGenerated, table } from "./support/manual.ts";
import { system } from "./support/system.ts";

/** A schema, and those that it wraps. */
function layersOf(schema) {
  const inner = schema.def.innerType ?? schema.def.in ?? schema.def.valueType;
  return inner ? [schema, ...layersOf(inner)] : [schema];
}
const fieldsOf = (schema) => layersOf(schema).at(-1).shape;
const meaningOf = (schema) => layersOf(schema).find(({ description }) => description)?.description;

function settingsTable(fields) {
  const rows = Object.entries(fields).map(([name, schema]) => {
    expect(meaningOf(schema), `${name} needs a description`).toBeDefined();
    const preset = JSON.stringify(schema.safeParse(undefined).data);
    const { maxValue } = layersOf(schema).at(-1);
    const isShown = preset?.length > 0 && preset.length < 45 && !["{}", "[]"].includes(preset);
    const most = maxValue < 1e8 ? `. At most ${maxValue.toLocaleString("en")}` : "";
    return [code(name), isShown ? code(preset) : "", meaningOf(schema) + most];
  });
  return table(["Setting", "Default", "Meaning"], rows);
}

it("the manual has every setting, with its default and its meaning", async () => {
  const top = settingsOf(system).shape;
  const stakes = fieldsOf(top.defaultStakes);
  const currency = fieldsOf(top.currencies);
  const { options } = layersOf(top.platforms).at(-1);
  const { protocol: _, ...platform } = Object.assign({}, ...options.map(({ shape }) => shape));
  const own = (fields, others) => Object.fromEntries(Object.entries(fields).filter(([name]) => !(name in others)));
  const shared = (fields) =>
    Object.keys(fields)
      .filter((name) => name in top)
      .map(code)
      .join(", ");

  await expectGenerated(
    "operating/settings.md",
    "# Every setting",
    "These go in the [config](config.md). Amounts are in minor units, and no stake may be over 100,000,000.",
    settingsTable(top),
    "## Under each of `currencies`",
    `It may also give ${shared(currency)}. The stakes below go under \`defaultStakes\` too.`,
    settingsTable({ ...stakes, ...own(currency, { ...top, ...stakes }) }),
    "## Under each of `platforms`",
    "A name has up to 32 small letters, digits and hyphens, and starts with a letter. " +
      `\`protocol\` is ${Object.keys(system.protocols).map(code).join(" or ")}. ` +
      `It may also give [its own](../casinos/settings.md) ${shared(platform)}.`,
    settingsTable(own(platform, top)),
    "## Under `aws`",
    settingsTable(fieldsOf(top.aws)),
  );
});

it("the manual explains every error code, under its status", async () => {
  const rows = Object.entries({ ...STATUSES, "internal-error": 500 }).map(([name, status]) => {
    expect(MEANINGS[name], name).toBeDefined();
    return [status, code(name), MEANINGS[name]];
  });
  await expectGenerated(
    "casinos/errors.md",
    "# Error codes",
    "The [API reference](api.md#the-reference) says which a route can give and, under `Problem`, which further fields come with each.",
    table(
      ["Status", "Code", "Meaning"],
      rows.sort(([a], [b]) => a - b),
    ),
  );
});

it("the manual has every export's columns", async () => {
  await expectGenerated(
    "auditing/columns.md",
    "# The exports' columns",
    "[The books](books.md#exports) say what each kind holds. A later release may add columns at the end.",
    table(
      ["Kind", "Columns"],
      Object.entries(SHEETS).map(([kind, { columns }]) => [code(kind), columns.map(code).join(", ")]),
    ),
  );
});
