import type { Currency } from "../../../domain/money.ts";
import { type Event, streamName } from "../../../domain/stream.ts";
import type { Integrity, RecordKind } from "../../core/checks/integrity.ts";
import { inspectCommit, presenceOf } from "../../store/inspection.ts";
import { loadStream } from "../../store/streams.ts";
import { registerTable } from "./table-register.ts";

const isClosed = (table: unknown): boolean => Boolean((table as { closed?: boolean }).closed);

const tables: RecordKind = {
  pointsTo: ({ tableId }, games) => ({
    name: "the lobby",
    commits: [{ stream: streamName(games.of(String(tableId)).venue, String(tableId)), version: 1 }],
  }),
  async isStray({ db, games }, { pk, tableId }) {
    const { state } = await loadStream(db, games.of(String(tableId)).venue, String(tableId));
    return isClosed(state) !== pk.endsWith("#closed");
  },
};

export const integrity: Integrity = {
  records: { tables },
  async checkVenue(check, { game, id, opening, latest }) {
    if (!opening || game.owner(opening.state)) return;
    const { db, stream, head } = check;
    // A shared table's first event names its currency.
    const [{ currency, platforms }] = opening.commit.events as [Event & { currency: Currency; platforms?: string[] }];
    const entry = registerTable(db, currency, id, opening.commit.at, isClosed(latest) ? "closed" : "open", platforms);
    // A table that has moved on may have been closed meanwhile.
    if ((await presenceOf(db, entry)) === "there" || (await inspectCommit(db, stream, head + 1))) return;
    await check.expect(entry, `the lobby's entry for ${stream}`);
  },
};
