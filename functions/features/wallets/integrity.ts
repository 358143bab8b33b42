import type { Integrity, RecordKind } from "../../core/checks/integrity.ts";
import { platformNames } from "../../core/settings.ts";
import { checkTransactionRecord, checkTransactions, commitNaming, readRecordsAhead } from "./check.ts";
import { CasinoFunding } from "./funding.ts";
import { deliveryIn, isOutboxItem, readOutbox } from "./outbox.ts";
import { mendDelivery, missingDeliveries } from "./repair.ts";
import { countOf, holdPending } from "./worker.ts";

const delivery: RecordKind = {
  check: checkTransactionRecord,
  reads: commitNaming,
  repair({ runtime, platforms }, item) {
    if (isOutboxItem(item)) platforms.add(deliveryIn(item).platform);
    return mendDelivery(runtime.db, item);
  },
};

export const integrity: Integrity = {
  records: { transaction: delivery, outbox: delivery },
  readAheadInAccount: readRecordsAhead,
  checkAccountCommit: checkTransactions,
  repairs: ({ runtime, report, platforms }) => ({
    first: () => holdPending(runtime),
    missingRecords: (commit) => missingDeliveries(runtime.db, commit),
    // The void of a casino's settled round rolls back the bets that its win names, and the win's record may be lost.
    beforeMendingRound(unit, { playerId, roundId }, events) {
      const funding = unit.funding.get(playerId);
      if (!(funding instanceof CasinoFunding)) return;
      for (const event of events.filter((each) => each.type === "platform-transaction"))
        if (event.roundId === roundId && event.bets) funding.settledBets = event.bets;
    },
    async last() {
      for (const platform of new Set([...platformNames(runtime), ...platforms]))
        report.stuck += countOf(await readOutbox(runtime.db, platform), "stuck");
    },
  }),
};
