import * as z from "zod";
import { walletView } from "../../../domain/account/view.ts";
import type { HoldemCommand } from "../../../domain/games/holdem-bonus/decide-table.ts";
import { holdemGame } from "../../../domain/games/holdem-bonus/game.ts";
import type { HoldemRound } from "../../../domain/games/holdem-bonus/round.ts";
import { seatNumber } from "../../../domain/games/holdem-bonus/round-events.ts";
import { STREETS } from "../../../domain/games/holdem-bonus/rules.ts";
import { checkCurrency, tableFor } from "../../../domain/games/holdem-bonus/seating.ts";
import type { Table } from "../../../domain/games/holdem-bonus/table.ts";
import { tableView, viewAtTable, viewTable } from "../../../domain/games/holdem-bonus/table-view.ts";
import { type HoldemRoundView, holdemRoundView } from "../../../domain/games/holdem-bonus/view.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { NO_SUCH_ROUND } from "../../../domain/round.ts";
import { amount, byId, clientSeed, seeded, sha256Hex, wholeAmount } from "../../core/http/fields.ts";
import { listOf, pageFields } from "../../core/http/lists.ts";
import { WHEN_LATE, WHEN_OPENING, WHEN_STAKING } from "../../core/http/problem.ts";
import { type Described, NO_FIELDS, type Route, route, underTopic } from "../../core/http/route.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { settingsFor } from "../../core/settings.ts";
import { ownVenueNow, play, venueNow, versionOfVenue, versionOfVenueNow } from "../../features/play/index.ts";
import type { Snapshot } from "../../store/streams.ts";
import { isSharedTableId, NO_SUCH_TABLE, roundAddress, tableAddress } from "./addresses.ts";
import { gatherSeeds } from "./gather-seeds.ts";
import { listTables } from "./lobby.ts";
import { checkSitting } from "./sitting.ts";

const holdemAnswer = z.lazy(() =>
  z.object({ wallet: walletView(), table: tableView(), round: holdemRoundView().nullable() }),
);
export type HoldemAnswer = z.infer<typeof holdemAnswer>;

const tableAnswer = z.lazy(() =>
  z.object({
    table: tableView(),
    round: holdemRoundView().nullable(),
    lastRound: holdemRoundView().nullable(),
  }),
);
export type TableAnswer = z.infer<typeof tableAnswer>;

const show = (round: Snapshot<HoldemRound> | null, table: Table, session: Session): HoldemRoundView | null =>
  round && viewAtTable(round.state, round, table, session.playerId);

type Fields<Type> = Omit<HoldemCommand & { type: Type }, "type">;

function command<Type extends HoldemCommand["type"]>(
  to: "tables" | "rounds",
  type: Type,
  {
    complete,
    ...definition
  }: Described & {
    body: z.ZodType<Fields<Type>>;
    complete?(runtime: Runtime, playerId: string, body: Fields<Type>): ReturnType<typeof gatherSeeds>;
  },
): Route {
  return route({
    ...definition,
    method: "POST",
    path: `/v1/holdem/${to}/{id}/${type}`,
    access: "player",
    params: byId,
    answer: holdemAnswer,
    async handle(request, runtime) {
      const { caller, params } = request;
      const address = (to === "tables" ? tableAddress : roundAddress)(params.id, caller);
      if (!address) return to === "tables" ? NO_SUCH_TABLE : NO_SUCH_ROUND;
      if ((type === "join" || type === "sitIn") && isSharedTableId(params.id)) {
        const limited = await checkSitting(runtime, type, caller.playerId, request.idempotencyKey);
        if (limited) return limited;
      }
      const { body } = request;
      const completion = complete && { complete: complete(runtime, caller.playerId, body) };
      const played = await play(runtime, request, holdemGame, address, { ...body, type, ...completion });
      if (isRefusal(played)) return played;
      const { wallet, venue, venueVersion, round } = played;
      const { table } = tableFor(venue, caller, settingsFor(runtime, caller.platform));
      return {
        wallet,
        table: viewTable(address.venueId, table, venueVersion, caller),
        round: show(round, table, caller),
      };
    },
  });
}

const WHEN_BETTING = [...WHEN_OPENING, "not-seated", "table-closed", "wrong-phase", "too-many-changes"] as const;
const WHEN_DECIDING = [...WHEN_LATE, "not-seated", "not-your-turn"] as const;

const seedHash = sha256Hex.optional();
const betSeed = { ...seeded, seedHash };
const onStreet = z.strictObject({ street: z.enum(STREETS) });

export const holdemRoutes: readonly Route[] = underTopic("Texas Hold'em Bonus", [
  route({
    method: "GET",
    path: "/v1/holdem/tables",
    summary: "List the shared tables in the caller's currency",
    names: { answer: "TablePage" },
    access: "player",
    query: z.strictObject(pageFields),
    answer: z.lazy(() => listOf(tableView())),
    polled: true,
    handle: ({ caller, query }, runtime) => listTables(runtime, { ...query, currency: caller.currency }, caller),
  }),
  route({
    method: "GET",
    path: "/v1/holdem/tables/{id}",
    summary: "Read a table with its rounds. `heads-up` is the caller's own",
    names: { answer: "TableWithRounds" },
    refuses: ["currency-mismatch"],
    glossary: async () => (await import("./glossary.ts")).glossary,
    access: "player",
    params: byId,
    answer: tableAnswer,
    polled: true,
    version: {
      of: (answer) => versionOfVenue(answer.table, answer),
      async now({ caller, params, receivedAt }, runtime) {
        const venueId = tableAddress(params.id, caller)?.venueId;
        if (venueId === undefined) return null;
        return versionOfVenueNow(runtime, holdemGame, { venueId, at: receivedAt }, ({ state, version }) =>
          viewTable(venueId, tableFor(state, caller, settingsFor(runtime, caller.platform)).table, version, caller),
        );
      },
    },
    async handle({ caller, params, receivedAt }, runtime) {
      const address = tableAddress(params.id, caller);
      if (!address) return NO_SUCH_TABLE;
      const { venueId } = address;
      const { venue, round, lastRound } = await (address.notFound
        ? venueNow(runtime, holdemGame, venueId, receivedAt)
        : ownVenueNow(runtime, holdemGame, { venueId, caller, at: receivedAt }));
      if (address.notFound && !(venue.state && address.admits?.(venue.state))) return address.notFound;
      const { table } = tableFor(venue.state, caller, settingsFor(runtime, caller.platform));
      return (
        checkCurrency(table, caller) ?? {
          table: viewTable(address.venueId, table, venue.version, caller),
          round: show(round, table, caller),
          lastRound: show(lastRound, table, caller),
        }
      );
    },
  }),
  command("tables", "join", {
    summary: "Take a seat, the first free one unless named",
    names: { body: "JoinRequest", answer: "HoldemAnswer" },
    refuses: [
      "already-seated",
      "seat-taken",
      "table-full",
      "table-closed",
      "currency-mismatch",
      "seed-withheld",
      "rate-limited",
    ],
    body: z.strictObject({ seat: seatNumber.optional() }),
  }),
  command("tables", "leave", {
    summary: "Give up the seat",
    refuses: ["not-seated", "currency-mismatch"],
    body: NO_FIELDS,
  }),
  command("tables", "sitOut", {
    summary: "Keep the seat, but let the deal go ahead without waiting for it",
    refuses: ["not-seated", "currency-mismatch"],
    body: NO_FIELDS,
  }),
  command("tables", "sitIn", {
    summary: "Have the deal wait for the seat again, as any bet also does",
    refuses: ["not-seated", "currency-mismatch", "rate-limited"],
    body: NO_FIELDS,
  }),
  command("tables", "placeAnte", {
    summary: "Set the ante and bonus, replacing any earlier bet",
    names: { body: "PlaceAnteRequest" },
    refuses: [...WHEN_BETTING, "commitment-changed"],
    body: z.strictObject({ ante: amount, bonus: wholeAmount(0).optional(), ...betSeed }),
  }),
  command("tables", "removeBet", {
    summary: "Take the undealt bet back",
    refuses: ["not-seated", "currency-mismatch", ...WHEN_LATE, "no-bet"],
    body: NO_FIELDS,
  }),
  command("tables", "doubleBet", {
    summary: "Double the ante on the table",
    refuses: [...WHEN_BETTING, "no-bet"],
    body: NO_FIELDS,
  }),
  command("tables", "sameBet", {
    summary: "Place the last dealt round's ante and bonus",
    names: { body: "SameBetRequest" },
    refuses: [...WHEN_BETTING, "no-previous-bet", "commitment-changed"],
    body: z.strictObject(betSeed),
  }),
  command("tables", "rebet", {
    summary: "Place the last dealt round's ante, and deal",
    names: { body: "RebetRequest" },
    refuses: [...WHEN_BETTING, "no-previous-bet", "commitment-changed"],
    body: z.strictObject({ withBonus: z.boolean().optional(), ...betSeed }),
  }),
  command("rounds", "deal", {
    summary: "Ask for the cards. At a shared table this locks the bet",
    names: { body: "HoldemDealRequest" },
    refuses: [...WHEN_LATE, "not-seated", "no-bet", "too-fast"],
    body: z.strictObject({ clientSeed: clientSeed.optional(), seedHash }),
  }),
  command("rounds", "reveal", {
    summary: "Send the seed behind the `seedHash`, once betting has closed",
    names: { body: "RevealRequest" },
    refuses: [...WHEN_LATE, "not-seated"],
    body: z.strictObject({ clientSeed }),
    complete: (runtime, playerId, body) => gatherSeeds(runtime, playerId, body.clientSeed),
  }),
  command("rounds", "bet", {
    summary: "Bet on a street: two antes at the flop, one later",
    names: { body: "StreetRequest" },
    refuses: [...WHEN_DECIDING, ...WHEN_STAKING],
    body: onStreet,
  }),
  command("rounds", "check", {
    summary: "See the turn or the river without a bet",
    refuses: WHEN_DECIDING,
    body: onStreet,
  }),
  command("rounds", "fold", { summary: "Give up the ante at the flop", refuses: WHEN_DECIDING, body: NO_FIELDS }),
]);
