import pMap from "p-map";
import type { Integrity } from "../../core/checks/integrity.ts";
import { checkRecord, readForRecords } from "../../core/checks/records.ts";
import type { Stretch, Walk } from "../../core/checks/walk.ts";
import { CALLS_AT_ONCE } from "../../store/batch.ts";
import { collect, type Item, scan } from "../../store/database.ts";
import type { Place } from "../../store/find-commits.ts";
import { inspectPage, inspectStream } from "../../store/inspection.ts";
import type { StateItem } from "../../store/scans.ts";

const PAGE_SIZE = 250;

/** The whole events table, with the commits that are in no log: most of a venue's, and those of live rounds. */
export const streams: Walk<{ after?: Place }> = {
  part: "streams",
  begin: async () => ({}),
  async step(terms, { after }) {
    const { db, games } = terms.runtime;
    const page = await inspectPage(db, after, PAGE_SIZE);
    const last = page.length === PAGE_SIZE ? page.at(-1)?.commit : undefined;
    const stretches: Stretch[] = [];
    for (const stream of new Set(page.map(({ commit }) => commit.stream))) {
      const items = page.filter(({ commit }) => commit.stream === stream);
      const isWhole = stream !== after?.stream && stream !== last?.stream;
      if (isWhole || !games.ofStream(stream, "round")) stretches.push({ stream, items, isWhole });
      // A round that a page cuts is checked with its first part.
      else if (stream !== after?.stream)
        stretches.push({ stream, items: await collect(inspectStream(db, stream)), isWhole: true });
    }
    return {
      cursor: last ? { after: { stream: last.stream, version: last.version } } : {},
      outcome: last ? "more" : "done",
      checked: page.length,
      differences: await terms.checkStretches(stretches),
    };
  },
};

export const records = (features: readonly Integrity[]): Walk<{ after?: Item }> => ({
  part: "records",
  begin: async () => ({}),
  async step({ runtime }, { after }) {
    const { db } = runtime;
    const page = await collect(scan<StateItem>(db, "state", { ExclusiveStartKey: after, Limit: PAGE_SIZE }), PAGE_SIZE);
    const last = page[PAGE_SIZE - 1];
    const known = await readForRecords(db, features, page);
    const found = await pMap(page, (item) => checkRecord(runtime, features, item, new Map(), known), {
      concurrency: CALLS_AT_ONCE,
    });
    return {
      cursor: last ? { after: { pk: last.pk, sk: last.sk } } : {},
      outcome: last ? "more" : "done",
      checked: page.length,
      differences: found.filter((difference) => difference !== null),
    };
  },
});
