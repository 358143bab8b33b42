import * as z from "zod";
import { walletView } from "../../../domain/account/view.ts";
import { verificationView } from "../../../domain/audit/verify.ts";
import { entryView } from "../../../domain/books/ledger-view.ts";
import type { Games } from "../../../domain/games/games.ts";
import { roundViewOf } from "../../../domain/games/schemas.ts";

/** A wallet after the step. If the step left it alone, `entries` is empty. A casino's wallet has no balance. */
const stepWallet = walletView()
  .omit({ balanceAt: true, unanswered: true, owed: true, moreOwed: true })
  .extend({
    seat: z.int(),
    before: walletView().pick({ balance: true, meter: true, inPlay: true }),
    entries: z.array(entryView),
  });
export type StepWallet = z.infer<typeof stepWallet>;

const step = (games: Games) =>
  z.object({
    version: z.int(),
    at: z.iso.datetime(),
    actor: entryView.shape.actor,
    /** While the round is live, an event that holds hidden cards shows only its type. A void shows its `reason`. */
    events: z.array(z.looseObject({ type: z.string() })),
    /** As someone behind the table saw it then. Once the round has ended, hidden cards are in the events. */
    round: roundViewOf(games),
    /** Of everyone who has had a bet so far. */
    wallets: z.array(stepWallet),
  });
export type ReplayStep = z.infer<ReturnType<typeof step>>;

const lateCommand = z.object({
  playerId: z.string(),
  seat: z.int().nullable(),
  action: z.string(),
  street: z.string().optional(),
  receivedAt: z.iso.datetime(),
  /** The deadline that it missed, by how much, and the `version` of the step in which the clock acted. */
  deadline: z.iso.datetime().nullable(),
  lateMs: z.int().nullable(),
  version: z.int().nullable(),
});
export type LateCommandView = z.infer<typeof lateCommand>;

export const replayAnswer = (games: Games) =>
  z
    .object({
      /** Null only if the record is so damaged that not even its first commit can be shown. */
      round: roundViewOf(games).nullable(),
      steps: z.array(step(games)),
      lateCommands: z.array(lateCommand),
      verification: verificationView,
    })
    .meta({ id: "Replay" });
export type ReplayAnswer = z.infer<ReturnType<typeof replayAnswer>>;
