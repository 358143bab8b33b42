import { hash } from "node:crypto";

export interface Key {
  name: string;
  type: "S" | "N";
}

export interface IndexDefinition {
  name: string;
  partitionKey: Key;
  sortKey: Key;
  /** The attributes that it copies, besides the keys. */
  includes: readonly string[];
}

/** CDK and `croupier serve` both create the tables from these. */
export interface TableDefinition {
  partitionKey: Key;
  sortKey: Key;
  indexes: readonly IndexDefinition[];
  timeToLive?: string;
}

/** Leaves out the folded state, so that an entry stays within one write unit. */
export const TIME_INDEX: IndexDefinition = {
  name: "byTime",
  partitionKey: { name: "shard", type: "N" },
  sortKey: { name: "at", type: "N" },
  includes: ["body", "private", "prev", "hash"],
};

export const TABLES = {
  /** Commits, which are only ever added. */
  events: {
    partitionKey: { name: "stream", type: "S" },
    sortKey: { name: "version", type: "N" },
    indexes: [TIME_INDEX],
  },
  /** Everything that may change. */
  state: {
    partitionKey: { name: "pk", type: "S" },
    sortKey: { name: "sk", type: "S" },
    indexes: [],
    timeToLive: "expires",
  },
} as const satisfies Record<string, TableDefinition>;

export type TableNames = Record<keyof typeof TABLES, string>;

/** Stored keys depend on these counts. With others, items would be missed or counted twice: see shards.ts. */
export const SHARDS = { time: 16, agenda: 8, wallets: 8 } as const;

export const everyShard = (count: number): number[] => Array.from({ length: count }, (_, shard) => shard);

/** FNV-1a: stable, and even enough to spread writes. */
export function shardOf(text: string, count: number): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 8) % count;
}

/** A time that sorts as text. */
export const timeKey = (at: number): string => String(at).padStart(15, "0");

/** Users' text enters a key only through a hash, so that no choice of characters can make two keys meet. */
export function hashedKey(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts), "base64url");
}
