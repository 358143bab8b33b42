import * as z from "zod";
import {
  type PlatformStatement,
  platformStatementView,
  platformTotalsView,
  statementRowView,
} from "../../../domain/books/platform-statement.ts";
import { refuse } from "../../../domain/refusal.ts";
import { FORMATS } from "../../core/formats.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Raw, type Route, raw, route, underTopic } from "../../core/http/route.ts";
import { inScope } from "../../core/http/scope.ts";
import { platformNames } from "../../core/settings.ts";
import { checkPlatformKnown } from "../casinos/index.ts";
import { readPlatformTotals, readStatement } from "./statements.ts";

const month = z
  .string()
  .regex(/^\d{4}-(0[1-9]|1[0-2])$/, "must be a month, as 2027-03")
  .optional()
  .meta({ description: "As `2027-03`, in the books' time zone. By default the current one" });

/** Every row repeats the heading, so that the file stays a plain table. */
function asCsv(platform: string, { rows, ...heading }: PlatformStatement): Raw {
  const columns = [...Object.keys(statementRowView.shape), "platform", ...Object.keys(heading)];
  const lines = rows.map((row) => ({ ...row, platform, ...heading }));
  return raw({
    body: FORMATS.csv.head(columns) + FORMATS.csv.lines(columns, lines),
    type: "text/csv; charset=utf-8",
    fileName: `statement-${platform}-${heading.month}.csv`,
  });
}

export const statementRoutes: readonly Route[] = underTopic("Reports and exports", [
  route({
    method: "GET",
    path: "/v1/admin/platforms/{name}/statement",
    summary: "Read a platform's month by currency, game and sub-partner, to invoice from. `format=csv` gives a table",
    media: "csv",
    access: ROLES,
    scoped: "by-platform",
    params: z.object({ name: z.string() }),
    query: z.strictObject({ month, format: z.enum(["json", "csv"]).default("json") }),
    answer: platformStatementView,
    async handle({ params: { name }, query }, runtime) {
      if (await checkPlatformKnown(runtime, name)) return refuse("not-found", "There is no such platform.");
      const statement = await readStatement(runtime, name, query.month);
      return query.format === "csv" ? asCsv(name, statement) : statement;
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/statements",
    summary: "Read every platform's statement of a month, added up by currency",
    access: ROLES,
    scoped: "by-handler",
    query: z.strictObject({ month }),
    answer: platformTotalsView,
    handle({ caller, query }, runtime) {
      const platforms = platformNames(runtime).filter((name) => inScope(caller.scope, name));
      return readPlatformTotals(runtime, platforms, query.month);
    },
  }),
]);
