import { generateKeyPairSync, randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";

/** Amounts here are as Hub88 has them: 100,000 to the currency's main unit. */
export const UNIT = 100_000;

export interface Player {
  user: string;
  currency: string;
  balance: number;
}

export interface Transaction {
  type: "bet" | "win" | "rollback";
  id: string;
  user: string;
  round: string;
  /** What it did to the balance. */
  change: number;
  refersTo?: string | undefined;
  /** In Hub88, the request but for its `request_uuid`, which tells a true repeat from another use of the id. */
  terms?: string;
  /** In SOFTSWISS, the balance that it left, with which a repeat is answered. */
  after?: number;
}

type Entry =
  | Transaction
  | { type: "key"; pem: string }
  | { type: "secret"; secret: string }
  | { type: "grant"; id: string; user: string }
  | { type: "session"; token: string; user: string }
  | { type: "logout"; user: string }
  | { type: "deposit"; user: string; change: number };

export interface Books {
  /** A protocol signs with one of these two. */
  privateKey: string;
  secret: string;
  players: Map<string, Player>;
  sessions: Map<string, { user: string; isLive: boolean }>;
  transactions: Map<string, Transaction>;
  rolledBack: Set<string>;
  /** The user of each grant of free rounds. */
  grants: Map<string, string>;
  /** Stores an entry, and only then lets it count. */
  record(entry: Entry): void;
}

function apply(books: Books, entry: Entry): void {
  if (entry.type === "key") books.privateKey = entry.pem;
  if (entry.type === "secret") books.secret = entry.secret;
  if (entry.type === "grant") books.grants.set(entry.id, entry.user);
  if (entry.type === "session") books.sessions.set(entry.token, { user: entry.user, isLive: true });
  if (entry.type === "logout") for (const each of books.sessions.values()) each.isLive &&= each.user !== entry.user;
  if (!("change" in entry)) return;
  const player = books.players.get(entry.user);
  if (player) player.balance += entry.change;
  if (entry.type !== "deposit") books.transactions.set(entry.id, entry);
  if (entry.type === "rollback" && entry.refersTo) books.rolledBack.add(entry.refersTo);
}

/** A last line that a crash cut short is dropped: its request never got an answer. */
function entriesIn(path: string): Entry[] {
  if (!existsSync(path)) return [];
  const bytes = readFileSync(path);
  truncateSync(path, bytes.lastIndexOf("\n") + 1);
  const lines = bytes.toString().split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}

/** The casino's own record of its players' money: a journal, of which the balances are the sum. */
export function openBooks(path: string, players: readonly Player[]): Books {
  const books: Books = {
    privateKey: "",
    secret: "",
    players: new Map(players.map(({ user, currency, balance }) => [user, { user, currency, balance }])),
    sessions: new Map(),
    transactions: new Map(),
    rolledBack: new Set(),
    grants: new Map(),
    record(entry) {
      appendFileSync(path, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
      apply(books, entry);
    },
  };
  for (const entry of entriesIn(path)) apply(books, entry);
  if (books.privateKey === "") {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    books.record({ type: "key", pem: privateKey.export({ type: "pkcs8", format: "pem" }).toString() });
  }
  if (books.secret === "") books.record({ type: "secret", secret: randomBytes(32).toString("hex") });
  return books;
}
