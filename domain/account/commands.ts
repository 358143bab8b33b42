import type { GrantTerms } from "./free-rounds/grant.ts";
import type { ExcludePlayer, Suspend } from "./protection/exclusion.ts";
import type { SetLimit } from "./protection/limits.ts";

interface InRound {
  roundId: string;
  game: string;
  /** Where the game takes its stakes from and pays to. */
  pocket: "balance" | "meter";
  /** The grant that pays for the round, if it is free. */
  freeRound?: string | undefined;
}

/** What games ask of an account. They say what is staked and paid, and only the account moves it. */
export type MoneyCommand =
  | { type: "coinsIn"; amount: number }
  /** Without an amount, the whole meter. */
  | { type: "coinsOut"; amount?: number | undefined }
  /** Sets the opening bet to `total`, taking or returning the difference. */
  | (InRound & {
      type: "open";
      total: number;
      /** What the pocket, with the bet that this replaces, must hold. Checked, not reserved. */
      cover: number;
      /** The most that the round could come to stake. */
      most: number;
      /** False when the player has had a bet in this round before. */
      first: boolean;
    })
  | (InRound & { type: "raise"; amount: number })
  /** Returns all that an unsettled round holds. */
  | (InRound & { type: "refund"; amount: number })
  /** Limits count a round, and its void, in the periods of `settledAt`. Left out, it is now. */
  | (InRound & { type: "settle"; staked: number; paid: number; settledAt?: number | null })
  /** Undoes a round: a settled one if `paid` is a number, else a live one. */
  | (InRound & { type: "void"; staked: number; paid: number | null; settledAt: number | null });

export type OpeningBet = Extract<MoneyCommand, { type: "open" }>;

export type FreeRoundCommand = Extract<MoneyCommand, InRound> & { freeRound: string };

export const isFree = (command: AccountCommand): command is FreeRoundCommand =>
  "freeRound" in command && command.freeRound !== undefined;

export type GrantCommand =
  | { type: "grantFreeRounds"; terms: GrantTerms; reason?: string | undefined }
  | { type: "cancelFreeRounds"; grantId: string; reason?: string | undefined }
  | { type: "expireFreeRounds"; grantId: string };

/** What staff ask of an account. */
export type CashierCommand =
  | { type: "deposit" | "withdraw"; amount: number; reference: string }
  | { type: "adjust"; amount: number; reference: string; reason: string; roundId?: string | undefined }
  | { type: "closeSessions"; reason?: string | undefined };

export type ProtectionCommand = SetLimit | ExcludePlayer | Suspend;

export type AccountCommand =
  { type: "deal"; roundId: string } | MoneyCommand | CashierCommand | ProtectionCommand | GrantCommand;
