import * as z from "zod";
import { currencySchema } from "../../../domain/money.ts";
import { shortName } from "../../core/config/addresses.ts";
import { playerId, printable } from "../../core/http/account-fields.ts";
import { listOf, pageFields } from "../../core/http/lists.ts";
import { periodFields } from "../../core/http/period.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route } from "../../core/http/route.ts";
import { listSignificant, significantEventView } from "./list.ts";

const significantQuery = z.strictObject({
  ...pageFields,
  ...periodFields,
  type: printable(64).optional(),
  actorId: printable(256).optional().meta({ description: "The member of staff who acted" }),
  playerId: playerId.optional(),
  roundId: printable(64).optional(),
  currency: currencySchema.optional(),
  platform: shortName.optional(),
});

export const significantEventRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/admin/significant-events",
    summary:
      "List significant events, newest first. Play money is left out unless `currency` or `playerId` asks for it",
    topic: "Reports and exports",
    names: { answer: "SignificantEventPage" },
    refuses: ["not-found"],
    access: ROLES,
    scoped: "by-handler",
    query: significantQuery,
    answer: listOf(significantEventView),
    handle: ({ caller, query }, runtime) => listSignificant(runtime, caller.scope, query),
  }),
];
