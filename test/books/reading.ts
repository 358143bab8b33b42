import { parse } from "csv-parse/sync";
import { expect } from "vitest";

export const daily = (backend, query, currency = "EUR") =>
  backend.staff.get(`/admin/reports/daily?${query}&currency=${currency}`);

export const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const held = ({ balance, meter, inPlay }) => balance + meter + inPlay;

export function expectEquation({ opening, closing, deposits, withdrawals, adjustments, games, ...report }) {
  const play = sum(games, "paid") - sum(games, "staked") + sum(games, "voidedStakes") - sum(games, "voidedPayouts");
  expect(held(closing)).toBe(
    held(opening) +
      deposits -
      withdrawals +
      adjustments +
      report.platformIn -
      report.platformOut +
      report.freePaid +
      play,
  );
}

const rowsIn = (bytes, format) =>
  format === "csv"
    ? parse(bytes, { bom: true, columns: true })
    : String(bytes)
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));

/** Downloads a finished export through its links. */
export async function fetchExport(backend, id) {
  const job = await backend.staff.get(`/admin/exports/${id}`);
  expect(job).toMatchObject({ status: "done" });
  const contents = await Promise.all(
    job.files.map(async ({ url }) => Buffer.from(await (await fetch(url)).arrayBuffer())),
  );
  const manifest = JSON.parse(String(contents.pop()));
  return { job, manifest, contents, rows: contents.flatMap((bytes) => rowsIn(bytes, job.format)) };
}

export async function exported(backend, kind, from, to = from, terms = {}) {
  const { id } = await backend.staff.post("/admin/exports", { kind, from, to, format: "jsonl", ...terms });
  while ((await backend.staff.get(`/admin/exports/${id}`)).finishedAt === null) await backend.jobs.exporter();
  return fetchExport(backend, id);
}

/** Lets a test stand between the code and the engine. Returns the way to step aside. */
export function intercept(db, around) {
  const name = `intercept-${Math.random()}`;
  db.client.middlewareStack.add(
    (next, { commandName }) =>
      (args) =>
        around(commandName, args.input, () => next(args)),
    {
      step: "initialize",
      name,
    },
  );
  return () => db.client.middlewareStack.remove(name);
}

/** Keeps commits out of what the time index answers. */
export function hideFromIndex(db, isHidden) {
  return intercept(db, async (_command, input, send) => {
    const result = await send();
    if (input.IndexName) result.output.Items = result.output.Items.filter((item) => !isHidden(item));
    return result;
  });
}
