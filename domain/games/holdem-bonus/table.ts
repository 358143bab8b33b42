import * as z from "zod";
import { eventSchema } from "../../event-schema.ts";
import { fromSeedFields, type SealedSeed, seedFields } from "../../fairness/seed.ts";
import { present } from "../../invariant.ts";
import { currencySchema, minorUnits } from "../../money.ts";
import { onFirstUse, type Parsed } from "../../on-first-use.ts";
import type { Aggregate } from "../../stream.ts";
import { type Reveals, withReport, withRound } from "./reveals.ts";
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
  "sitting-out-set": () => ({ seat: seatNumber, out: z.boolean() }),
  "round-missed": () => ({ seats: z.array(seatNumber) }),
  "round-started": () => ({ roundId: z.string() }),
  "bets-dealt": () => ({ private: z.strictObject({ bets: z.array(lastBet()) }) }),
  /** `seeds` is there if the round had waited for hidden ones. */
  "round-ended": () => ({ dealt: z.boolean(), seeds: z.enum(["revealed", "withheld"]).optional() }),
  "seeds-often-withheld": () => ({ currency: currencySchema, rounds: z.int(), cancelled: z.int() }),
  "ante-returned": () => ({ currency: currencySchema, roundId: z.string(), amount: minorUnits, private: player }),
});
export type TableEvent = z.infer<typeof event>;
export type TableTerms = Omit<Extract<TableEvent, { type: "table-opened" }>, "type" | "private">;

export interface Sitter {
  seat: number;
  playerId: string;
  /** When the seat is freed unless it has a bet. Null at a private table. */
  idleAt: number | null;
  /** How many rounds in a row have waited for them in vain. */
  missed?: number;
  /** The deal does not wait for a player who sits out. */
  out?: boolean;
}

export interface Table extends TableTerms {
  closed: boolean;
  sitters: Sitter[];
  /** Newest first, for same bet and rebet. */
  lastBets: LastBet[];
  next: SealedSeed | null;
  open: string | null;
  last: string | null;
  reveals: Reveals;
}

/** The state rides on every commit, so a table remembers the last bets of only so many players. */
const REMEMBERED_PLAYERS = 24;
/** A player who lets this many rounds pass in a row sits out. */
const ROUNDS_TO_MISS = 3;

export const sitterOf = (table: Table, playerId: string): Sitter | undefined =>
  table.sitters.find((sitter) => sitter.playerId === playerId);

export const lastBetOf = (table: Table, playerId: string): LastBet | undefined =>
  table.lastBets.find((bet) => bet.playerId === playerId);

/** To anyone else, a table for some platforms does not exist. */
export const admits = ({ platforms }: Pick<TableTerms, "platforms">, platform: string | undefined): boolean =>
  platforms === undefined || (platform !== undefined && platforms.includes(platform));

export function emptyTable({ name, currency, seats, limits, clocks, platforms }: TableTerms): Table {
  const terms = { name, currency, seats, limits, clocks, ...(platforms && { platforms }) };
  return { ...terms, closed: false, sitters: [], lastBets: [], next: null, open: null, last: null, reveals: "" };
}

function changeSitters(table: Table, seats: readonly number[], change: (sitter: Sitter) => Sitter): Table {
  return { ...table, sitters: table.sitters.map((sitter) => (seats.includes(sitter.seat) ? change(sitter) : sitter)) };
}

function evolve(state: Table | null, event: TableEvent): Table {
  if (event.type === "table-opened") return emptyTable(event);
  const table = present(state, "the table's opening");
  switch (event.type) {
    case "table-changed":
      return { ...table, ...event.after };
    case "table-closed":
      return { ...table, closed: true };
    case "seed-committed":
      return { ...table, next: fromSeedFields(event) };
    case "seat-taken":
      return { ...table, sitters: [...table.sitters, { seat: event.seat, idleAt: event.idleAt, ...event.private }] };
    case "seats-used":
      return changeSitters(table, event.seats, ({ missed: _missed, ...sitter }) => ({
        ...sitter,
        idleAt: event.idleAt,
      }));
    case "sitting-out-set":
      return changeSitters(table, [event.seat], (sitter) => ({ ...sitter, missed: 0, out: event.out }));
    case "round-missed":
      return changeSitters(table, event.seats, ({ missed = 0, ...sitter }) => ({
        ...sitter,
        missed: missed + 1,
        out: missed + 1 >= ROUNDS_TO_MISS,
      }));
    case "seat-freed":
      return { ...table, sitters: table.sitters.filter(({ seat }) => seat !== event.seat) };
    case "round-started":
      return { ...table, next: null, open: event.roundId };
    case "bets-dealt": {
      const { bets } = event.private;
      const others = table.lastBets.filter(({ playerId }) => !bets.some((bet) => bet.playerId === playerId));
      return { ...table, lastBets: [...bets, ...others].slice(0, REMEMBERED_PLAYERS) };
    }
    case "round-ended": {
      const last = event.dealt || event.seeds === "withheld" ? table.open : table.last;
      return {
        ...table,
        open: null,
        last,
        reveals: event.seeds ? withRound(table.reveals, event.seeds) : table.reveals,
      };
    }
    case "seeds-often-withheld":
      return { ...table, reveals: withReport(table.reveals) };
    case "ante-returned":
      return table;
  }
}

const SIGNIFICANT: readonly TableEvent["type"][] = [
  "table-changed",
  "table-closed",
  "seeds-often-withheld",
  "ante-returned",
];

export const tableAggregate: Aggregate<Table | null, TableEvent> = {
  kind: "table",
  event,
  role: "venue",
  moveDeadlines: (table, move) =>
    table && {
      ...table,
      sitters: table.sitters.map((each) => ({ ...each, idleAt: each.idleAt && move(each.idleAt) })),
    },
  isSignificant: (event) => (event.type === "table-opened" ? event.clocks !== null : SIGNIFICANT.includes(event.type)),
  stateVersion: 3,
  upgrades: {
    1: (table: Omit<Table, "closed">): Table => ({ ...table, closed: false }),
    2: (table: Table): Table => ({
      ...table,
      sitters: table.sitters.map(({ seat, idleAt, playerId }) => ({ seat, idleAt, playerId })),
      reveals: "",
    }),
  },
  initialState: null,
  evolve,
};
