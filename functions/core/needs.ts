type StateAction = "PutItem" | "UpdateItem" | "DeleteItem" | "BatchWriteItem";

export interface FileNeed {
  bucket: "log" | "archive" | "exports";
  /** Of the keys. By default, the whole bucket. A listing is always of the whole bucket. */
  prefix?: string;
  may: readonly ("GetObject" | "PutObject" | "DeleteObject" | "ListBucket")[];
}

/** All that a function may do besides reading the two tables. The stack grants this and nothing else. */
export interface Needs {
  /** To read the time index of the events table, and to add commits. */
  events?: readonly ("search" | "append")[];
  /** To go through the whole of both tables. */
  scans?: boolean;
  /** Writes to the state table, each with the patterns of the partition keys that it may be made to. */
  state?: Partial<Record<StateAction, string[]>>;
  secrets?: readonly ("sealing" | "session" | "exports" | "log" | "webhooks")[];
  files?: readonly FileNeed[];
  /** To call casinos' wallets or webhooks. Such a function runs in the VPC, if the stack is given one. */
  callsOut?: boolean;
}

export const putAndDelete = (...keys: string[]): Needs["state"] => ({ PutItem: keys, DeleteItem: keys });

/** Only a function that runs the command loop for players can write the records that guard money. */
export const RUNS_COMMANDS = { events: ["append"], state: putAndDelete("*"), secrets: ["sealing"] } satisfies Needs;

/** S3 says that a file is missing only to someone who may list the bucket. */
export const READS_LOG: FileNeed = { bucket: "log", may: ["GetObject", "ListBucket"] };
