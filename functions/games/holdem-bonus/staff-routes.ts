import * as z from "zod";
import { changeTable, closeTable } from "../../../domain/games/holdem-bonus/house-commands.ts";
import { seatNumber } from "../../../domain/games/holdem-bonus/round-events.ts";
import { MAX_SEATS } from "../../../domain/games/holdem-bonus/rules.ts";
import { tableView } from "../../../domain/games/holdem-bonus/table-view.ts";
import { currencySchema } from "../../../domain/money.ts";
import { clockSeconds } from "../../../domain/round.ts";
import { shortName } from "../../core/config/addresses.ts";
import { printable, reason } from "../../core/http/account-fields.ts";
import { amount, byId } from "../../core/http/fields.ts";
import { listOf, pageFields } from "../../core/http/lists.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { TABLE_STATUSES } from "../../features/play/index.ts";
import { loadStream } from "../../store/streams.ts";
import { listTables } from "./lobby.ts";
import { alterTable, openTable, showTable } from "./staff-commands.ts";

/** Keeps even a win of 1000 to 1 within what a wallet takes. */
const limit = amount.max(100_000_000, "must be at most 100000000");

/** The table's state rides on each of its commits. */
const MAX_PLATFORMS = 50;

const name = printable(64);
const terms = z.strictObject({
  bettingSeconds: clockSeconds.optional(),
  actionSeconds: clockSeconds.optional(),
  waitSeconds: clockSeconds.nullable().optional().meta({
    description:
      "How long, from the first ante, the deal waits for seated players. At first it is `bettingSeconds`. Null is off",
  }),
  limits: z.strictObject({ minAnte: limit, maxAnte: limit, minBonus: limit, maxBonus: limit }).partial().optional(),
});

const answer = z.object({ table: tableView() });
const command = { method: "POST", access: ["operator"], answer } as const;

export const tableRoutes: readonly Route[] = underTopic("Shared tables", [
  route({
    ...command,
    path: "/v1/admin/tables",
    summary: "Open a shared Hold'em table. Limits that are left out are its currency's",
    names: { body: "OpenTableRequest", answer: "TableAnswer" },
    body: terms.extend({
      name,
      currency: currencySchema,
      seats: seatNumber.default(MAX_SEATS),
      platforms: z
        .array(shortName)
        .min(1)
        .max(MAX_PLATFORMS)
        .optional()
        .meta({ description: "Only these platforms' players can see it and sit at it. Left out, everyone can" }),
      reason: reason.optional(),
    }),
    handle: (request, runtime) => openTable(runtime, staffSender(request), request.body),
  }),
  route({
    ...command,
    path: "/v1/admin/tables/{id}/change",
    summary: "Change a shared table's name, clocks or limits from its next round. What is left out stays",
    names: { body: "ChangeTableRequest" },
    refuses: ["table-closed"],
    params: byId,
    body: terms
      .extend({ name: name.optional(), reason })
      .refine(
        ({ reason: _reason, limits, ...rest }) => Object.keys({ ...limits, ...rest }).length > 0,
        "must name something to change: name, bettingSeconds, actionSeconds, waitSeconds or limits",
      ),
    handle(request, runtime) {
      const { reason, ...wanted } = request.body;
      return alterTable(runtime, staffSender(request), request.params.id, (table) =>
        changeTable(table, wanted, reason),
      );
    },
  }),
  route({
    ...command,
    path: "/v1/admin/tables/{id}/close",
    summary: "Close a shared table for good. It leaves the lobby, and the round in play finishes",
    names: { body: "ReasonRequest" },
    refuses: ["table-closed"],
    params: byId,
    body: z.strictObject({ reason }),
    handle: (request, runtime) =>
      alterTable(runtime, staffSender(request), request.params.id, (table) => closeTable(table, request.body.reason)),
  }),
  route({
    method: "GET",
    path: "/v1/admin/tables",
    summary: "List the shared tables, of one currency or of all",
    access: ROLES,
    query: z.strictObject({
      ...pageFields,
      currency: currencySchema.optional(),
      status: z.enum(TABLE_STATUSES).default("open"),
    }),
    answer: listOf(tableView()),
    handle: ({ query }, runtime) => listTables(runtime, query, null),
  }),
  route({
    method: "GET",
    path: "/v1/admin/tables/{id}",
    summary: "Read a shared table, open or closed",
    access: ROLES,
    params: byId,
    answer,
    handle: ({ params }, { db }) => showTable((aggregate, id) => loadStream(db, aggregate, id), params),
  }),
]);
