import { CroupierError, type PlatformTransaction, type StaffClient } from "../../client/index.ts";
import type { Currencies } from "../connections/currencies.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { timeIn } from "../output/format.ts";
import { columns, paragraphs, print } from "../output/print.ts";

/** An id that is no transaction's is taken for a round's. */
async function roundBehind(staff: StaffClient, id: string): Promise<string> {
  try {
    return (await staff.findTransaction(id)).transaction.roundId;
  } catch (error) {
    if (error instanceof CroupierError && error.code === "not-found") return id;
    throw error;
  }
}

function tableOf(items: PlatformTransaction[], timeZone: string, { money }: Currencies): string[] {
  const header = [`Made (${timeZone})`, "Transaction", "Player", "Type", "Amount", "Status", "Last answer"];
  const rows = items.map(({ createdAt, id, playerId, type, amount, currency, status, cause, lastAnswer }) => [
    timeIn(timeZone)(createdAt).slice(0, 19),
    id,
    playerId,
    type,
    `${money(amount, currency)} ${currency}`,
    status,
    cause ?? lastAnswer ?? "",
  ]);
  return columns([header, ...rows], (column) => header[column] === "Amount");
}

export function transactions(id: string, options: ServerOptions & { timeZone: string }): Promise<void> {
  return withServer(options, async (staff, readCurrencies) => {
    const roundId = await roundBehind(staff, id);
    const [{ items }, currencies] = await Promise.all([staff.roundTransactions(roundId), readCurrencies()]);
    const table =
      items.length > 0 ? tableOf(items, options.timeZone, currencies) : "No casino's wallet had a part in it.";
    print(options.json, { roundId, items }, () => paragraphs(`Round ${roundId}`, table));
  });
}
