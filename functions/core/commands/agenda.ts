import { anyOf } from "../../store/conditions.ts";
import { type Database, type Item, partition } from "../../store/database.ts";
import { SHARDS, shardOf, timeKey } from "../../store/tables.ts";
import { deleteRecord, putRecord, type Write } from "../../store/transaction.ts";

/** Tells the timekeeper to look at a table or machine, no later than its first deadline. It is stored as "alarm". */
export interface Wakeup {
  kind: "alarm";
  at: number;
  venueId: string;
  /** When it was written. Release 0.1.0 left this out. */
  setAt?: number;
  /** The player of a private venue, where known, so that one casino's open rounds are found without reading all. */
  owner?: string;
}

/** A seat that a finished round has yet to pay. */
export interface DueSeat {
  kind: "due";
  at: number;
  roundId: string;
  seat: number;
  playerId: string;
}

export type Task = Wakeup | DueSeat;

function keyOf(task: Task): Item {
  const subject = task.kind === "alarm" ? task.venueId : `${task.roundId}#${task.seat}`;
  return { pk: `agenda#${shardOf(subject, SHARDS.agenda)}`, sk: `${timeKey(task.at)}#${subject}` };
}

export const putTask = (db: Database, task: Task): Write => putRecord(db, { ...task, ...keyOf(task) });
export const deleteTask = (db: Database, task: Task): Write => deleteRecord(db, keyOf(task));

/** One shard's tasks from before a time, oldest first. */
export function tasksBefore(db: Database, shard: number, at: number, pageSize = 100): AsyncGenerator<Task> {
  return partition<Task>(db, `agenda#${shard}`, { to: timeKey(at), pageSize });
}

/** One shard's tasks that were written after a time. For a time in the future, these are what a wrong clock wrote. */
export function tasksSetAfter(db: Database, shard: number, at: number): AsyncGenerator<Task> {
  const where = anyOf(["setAt", ">", at], ["kind", "=", "due"]);
  return partition<Task>(db, `agenda#${shard}`, { from: timeKey(at), where });
}
