import * as z from "zod";
import { eventSchema } from "../../event-schema.ts";
import { fromSeedFields, type SealedSeed, seedFields } from "../../fairness/seed.ts";
import { present } from "../../invariant.ts";
import { currencySchema, minorUnits } from "../../money.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import type { Aggregate } from "../../stream.ts";
import { limitsSchema, seatNumber, sharedClocks } from "./round-events.ts";

const player = z.strictObject({ playerId: z.string() });
const lastBet = onFirstUse(() => player.extend({ ante: minorUnits, bonus: minorUnits }));
export type LastBet = Parsed<typeof lastBet>;

const why = z.strictObject({ reason: z.string() });
const changeable = onFirstUse(() =>
  z.strictObject({ name: z.string(), limits: limitsSchema(), clocks: sharedClocks() }),
);
/** What staff can change about a shared table. */
export type ChangeableTerms = Parsed<typeof changeable>;

const event = eventSchema({
  "table-opened": () => ({
    name: z.string(),
    currency: currencySchema,
    seats: seatNumber,
    limits: limitsSchema(),
    /** Null at a private table, which has no clock. */
    clocks: sharedClocks().nullable(),
    /** Left out, the table is open to every player. */
    platforms: z.array(z.string()).optional(),
    private: why.optional(),
  }),
  // These two repeat what the table knows, since a significant event is made from its commit alone.
  "table-changed": () => ({
    currency: currencySchema,
    before: changeable(),
    after: changeable(),
    private: why.optional(),
  }),
  "table-closed": () => ({
    currency: currencySchema,
    before: z.strictObject({ closed: z.literal(false) }),
    after: z.strictObject({ closed: z.literal(true) }),
    private: why.optional(),
  }),
  "seed-committed": () => ({ ...seedFields }),
  "seat-taken": () => ({ seat: seatNumber, idleAt: z.int().nullable(), private: player }),
  "seats-used": () => ({ seats: z.array(seatNumber), idleAt: z.int() }),
  "seat-freed": () => ({ seat: seatNumber }),
  "round-started": () => ({ roundId: z.string() }),
  "bets-dealt": () => ({ private: z.strictObject({ bets: z.array(lastBet()) }) }),
  "round-ended": () => ({ dealt: z.boolean() }),
});
export type TableEvent = z.infer<typeof event>;
export type TableTerms = Omit<Extract<TableEvent, { type: "table-opened" }>, "type" | "private">;

export interface Sitter {
  seat: number;
  playerId: string;
  /** When the seat is freed unless it has a bet. Null at a private table. */
  idleAt: number | null;
  /** Whether they were dealt the last round. Kept only at a table that waits for such players. */
  played?: boolean;
}

export interface Table extends TableTerms {
  closed: boolean;
  sitters: Sitter[];
  /** Newest first, for same bet and rebet. */
  lastBets: LastBet[];
  next: SealedSeed | null;
  open: string | null;
  last: string | null;
}

/** The state rides on every commit, so a table remembers the last bets of only so many players. */
const REMEMBERED_PLAYERS = 24;

export const sitterOf = (table: Table, playerId: string): Sitter | undefined =>
  table.sitters.find((sitter) => sitter.playerId === playerId);

export const lastBetOf = (table: Table, playerId: string): LastBet | undefined =>
  table.lastBets.find((bet) => bet.playerId === playerId);

/** To anyone else, a table for some platforms does not exist. */
export const admits = ({ platforms }: Pick<TableTerms, "platforms">, platform: string | undefined): boolean =>
  platforms === undefined || (platform !== undefined && platforms.includes(platform));

export function emptyTable({ name, currency, seats, limits, clocks, platforms }: TableTerms): Table {
  const terms = { name, currency, seats, limits, clocks, ...(platforms && { platforms }) };
  return { ...terms, closed: false, sitters: [], lastBets: [], next: null, open: null, last: null };
}

function markPlayed(table: Table, bets: readonly LastBet[]): Table {
  if (!table.clocks?.waitSeconds) return table;
  const played = ({ playerId }: Sitter): boolean => bets.some((bet) => bet.playerId === playerId);
  return { ...table, sitters: table.sitters.map((sitter) => ({ ...sitter, played: played(sitter) })) };
}

function evolve(state: Table | null, event: TableEvent): Table {
  if (event.type === "table-opened") return emptyTable(event);
  const table = present(state, "the table's opening");
  switch (event.type) {
    case "table-changed": {
      const changed = { ...table, ...event.after };
      // A table that only now begins to wait does not know who played last, and takes all who have played here.
      return table.clocks?.waitSeconds ? changed : markPlayed(changed, table.lastBets);
    }
    case "table-closed":
      return { ...table, closed: true };
    case "seed-committed":
      return { ...table, next: fromSeedFields(event) };
    case "seat-taken":
      return { ...table, sitters: [...table.sitters, { seat: event.seat, idleAt: event.idleAt, ...event.private }] };
    case "seats-used": {
      const { seats, idleAt } = event;
      const sitters = table.sitters.map((each) => (seats.includes(each.seat) ? { ...each, idleAt } : each));
      return { ...table, sitters };
    }
    case "seat-freed":
      return { ...table, sitters: table.sitters.filter(({ seat }) => seat !== event.seat) };
    case "round-started":
      return { ...table, next: null, open: event.roundId };
    case "bets-dealt": {
      const { bets } = event.private;
      const others = table.lastBets.filter(({ playerId }) => !bets.some((bet) => bet.playerId === playerId));
      return { ...markPlayed(table, bets), lastBets: [...bets, ...others].slice(0, REMEMBERED_PLAYERS) };
    }
    case "round-ended":
      return { ...table, open: null, last: event.dealt ? table.open : table.last };
  }
}

export const tableAggregate: Aggregate<Table | null, TableEvent> = {
  kind: "table",
  event,
  role: "venue",
  moveDeadlines: (table, move) =>
    table && {
      ...table,
      sitters: table.sitters.map((each) => ({ ...each, idleAt: each.idleAt && move(each.idleAt) })),
    },
  isSignificant: (event) =>
    event.type === "table-opened"
      ? event.clocks !== null
      : event.type === "table-changed" || event.type === "table-closed",
  stateVersion: 2,
  upgrades: { 1: (table: Omit<Table, "closed">): Table => ({ ...table, closed: false }) },
  initialState: null,
  evolve,
};
