import * as z from "zod";
import { CAUSES, fateOfUnusedBet, isOver, isWaiting, TRANSACTION_STATUSES } from "../../../domain/account/delivery.ts";
import { present } from "../../../domain/invariant.ts";
import { currencySchema } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { isoTime } from "../../../domain/round.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import { note } from "../../core/commands/notes.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { playerId } from "../../core/http/account-fields.ts";
import { type Page, pageFields, pageOf } from "../../core/http/lists.ts";
import { inScope, type Scope } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { addUnusedBet, deliverInTurn, type Revision, readPredecessor, revised } from "./deliver.ts";
import { findById, putTransaction, readOutbox, type StoredDelivery, waitingFor } from "./outbox.ts";
import { transactionsOf } from "./round-transactions.ts";

export const transactionView = z
  .object({
    id: z.string().meta({ description: "What the casino knows as `transaction_uuid` or `id_provider`" }),
    type: z.enum(["bet", "win", "rollback"]),
    status: z.enum(TRANSACTION_STATUSES),
    platform: z.string(),
    playerId: z.string(),
    roundId: z.string(),
    game: z.string(),
    amount: z.int().meta({ description: "In minor units. For a rollback, that of what it undoes" }),
    currency: currencySchema,
    refersTo: z.string().nullable(),
    createdAt: z.iso.datetime(),
    attempts: z.int(),
    lastAnswer: z.string().nullable(),
    cause: z.enum(CAUSES).nullable().meta({ description: "Why it is stuck, where the answer does not say" }),
  })
  .meta({ id: "PlatformTransaction" });
export type TransactionView = z.infer<typeof transactionView>;

function viewTransaction({ kind: type, refersTo, cause, createdAt, ...delivery }: StoredDelivery): TransactionView {
  return transactionView.parse({
    ...delivery,
    type,
    refersTo: refersTo ?? null,
    cause: cause ?? null,
    createdAt: isoTime(createdAt),
  });
}

const NO_SUCH_TRANSACTION = refuse("not-found", "There is no transaction with this id.");

/** Among the transactions of the platforms in the scope. */
export async function findTransaction(
  { db }: Runtime,
  scope: Scope,
  id: string,
): Promise<{ transaction: TransactionView } | Refusal> {
  const delivery = await findById(db, id, scope?.length === 1 ? scope[0] : undefined);
  return delivery && inScope(scope, delivery.platform)
    ? { transaction: viewTransaction(delivery) }
    : NO_SUCH_TRANSACTION;
}

export async function listOfRound(
  runtime: Runtime,
  scope: Scope,
  roundId: string,
): Promise<{ items: TransactionView[] } | Refusal> {
  const own = (await transactionsOf(runtime, roundId))?.filter(({ platform }) => inScope(scope, platform));
  if (!own || (scope !== null && own.length === 0)) return refuse("not-found", "There is no round with this id.");
  return { items: own.map(viewTransaction) };
}

export const waitingQuery = z.strictObject({
  ...pageFields,
  status: z.enum(["pending", "stuck"]).optional(),
  type: transactionView.shape.type.optional(),
  playerId: playerId.optional(),
});

const placeOf = ({ createdAt, id }: StoredDelivery): string => `${isoTime(createdAt)}#${id}`;

/** Oldest first. The outbox is kept by player, so each page reads all of it. */
export function listWaiting(
  runtime: Runtime,
  platform: string,
  { status, type, playerId, limit, cursor }: z.output<typeof waitingQuery>,
): Promise<Page<TransactionView> | Refusal> {
  const { db } = runtime;
  return pageOf<TransactionView, string>(runtime, ["waiting", platform], cursor, async (start = "") => {
    const waiting = await (playerId ? waitingFor(db, { platform, playerId }) : readOutbox(db, platform));
    const found = waiting
      .filter((each) => each.status === (status ?? each.status) && each.kind === (type ?? each.kind))
      .filter((each) => placeOf(each) >= start)
      .sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
    const next = found[limit];
    return { items: found.slice(0, limit).map(viewTransaction), next: next ? placeOf(next) : null };
  });
}

type Action = "retry" | "resolve";

const RETIRED = refuse(
  "wrong-phase",
  "This platform is retired, so nothing is sent to it. Settle this with the casino and resolve it, or connect the platform again.",
);

function checkAction({ kind, status, cause, ...delivery }: StoredDelivery, action: Action): Refusal | null {
  if (!isWaiting({ kind, status, ...delivery }))
    return refuse("wrong-phase", `This ${kind} is ${status}, and needs nothing more.`);
  if (kind !== "bet") return null;
  if (status === "pending")
    return refuse("wrong-phase", "This bet is being asked for. In a few seconds it is confirmed or given up.");
  if (action === "resolve" || cause === "restore") return null;
  return refuse(
    "wrong-phase",
    "A bet is never sent again, and the platform has another transaction under this id. Settle it with them, and resolve it.",
  );
}

async function checkTurn({ db }: Runtime, delivery: StoredDelivery, action: Action): Promise<Refusal | null> {
  const before = action === "retry" && delivery.status === "pending" && (await readPredecessor(db, delivery));
  if (!before || isOver(before)) return null;
  return refuse(
    "wrong-phase",
    `This ${delivery.kind} waits for the ${before.kind} ${before.id}. See to that one first.`,
  );
}

async function change(unit: UnitOfWork, delivery: StoredDelivery, action: Action): Promise<Revision> {
  const now = unit.now();
  const resolved = { status: "resolved", nextAt: null, cause: undefined } as const;
  // To try a bet again is to give it up. Its player has long been told that it failed.
  if (delivery.version === null) {
    const { bet, rollback } = fateOfUnusedBet(null);
    return addUnusedBet(
      unit,
      delivery,
      action === "retry" ? { bet: { ...bet, cause: undefined }, rollback } : { bet: resolved, rollback: null },
    );
  }
  const next = revised(
    delivery,
    action === "resolve" ? resolved : { status: "pending", nextAt: now, cause: undefined, missing: undefined },
    now,
  );
  unit.also(...putTransaction(unit.runtime.db, next, delivery));
  return { next, toSend: action === "retry" ? [next] : [] };
}

/** `retry` sends a transaction now. `resolve` records that it has been settled by hand, and it is never sent again. */
export function decideOn(
  runtime: Runtime,
  sender: Sender,
  { platform, id }: { platform: string; id: string },
  action: Action,
  reason: string,
): Promise<{ transaction: TransactionView } | Refusal> {
  return execute<null, { transaction: TransactionView }>(runtime, {
    ...sender,
    async plan(unit) {
      const [delivery] = await Promise.all([findById(runtime.db, id, platform), note(unit)]);
      if (delivery?.platform !== platform) return NO_SUCH_TRANSACTION;
      if (action === "retry" && !platformsOf(runtime).get(platform)) return RETIRED;
      const revision =
        checkAction(delivery, action) ??
        (await checkTurn(runtime, delivery, action)) ??
        (await change(unit, delivery, action));
      if (isRefusal(revision)) return revision;
      const { id: reference, playerId, currency, game, amount } = delivery;
      const what = action === "retry" ? "platform-transaction-retried" : "platform-transaction-resolved";
      const [before, after] = [delivery, revision.next].map(({ kind: type, roundId, status }) => ({
        platform,
        type,
        roundId,
        status,
      }));
      await note(unit, { what, currency, game, amount, reference, before, after, private: { playerId, reason } });
      unit.followUps.push(() => deliverInTurn(runtime, revision.toSend));
      return null;
    },
    answer: async () => ({
      transaction: viewTransaction(present(await findById(runtime.db, id, platform), "the transaction")),
    }),
  });
}
