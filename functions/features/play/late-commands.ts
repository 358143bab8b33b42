import { collect, type Database, partition } from "../../store/database.ts";
import { timeKey } from "../../store/tables.ts";
import { putRecord, transact } from "../../store/transaction.ts";

const LATE_COMMAND_DAYS = 90;
const MOST_READ = 100;

/** A command that the clock had overtaken. It changed nothing, so it is kept beside the round's chain. */
export interface LateCommand {
  playerId: string;
  action: string;
  street?: string | undefined;
  /** When it reached the gateway. */
  receivedAt: number;
}

export async function keepLateCommand(db: Database, roundId: string, late: LateCommand): Promise<void> {
  const expires = Math.ceil(late.receivedAt / 1000) + LATE_COMMAND_DAYS * 86_400;
  await transact(db, [
    putRecord(db, { pk: `late#${roundId}`, sk: `${timeKey(late.receivedAt)}#${late.playerId}`, ...late, expires }),
  ]);
}

/** The first hundred, oldest first. */
export function readLateCommands(db: Database, roundId: string): Promise<LateCommand[]> {
  return collect(partition<LateCommand>(db, `late#${roundId}`, { pageSize: MOST_READ }), MOST_READ);
}
