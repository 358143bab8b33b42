import type { Account } from "../../domain/account/account.ts";
import type { AccountContext } from "../../domain/account/admission.ts";
import type { AccountCommand } from "../../domain/account/commands.ts";
import { decideAccount } from "../../domain/account/decide.ts";
import type { AccountEvent } from "../../domain/account/events.ts";
import type { Currency } from "../../domain/money.ts";
import { isRefusal, type Refusal } from "../../domain/refusal.ts";
import type { Write } from "../store/transaction.ts";

/** A command to an account, with all that it is decided by. */
export interface FundingRequest {
  state: Account;
  /** Of the account's commit that will hold the events. */
  version: number;
  currency: Currency;
  command: AccountCommand;
  context: AccountContext;
}

/** The account's events, and the records that have to commit with them. */
export interface Funded {
  events: AccountEvent[];
  records: Write[];
}

/**
 * Where one player's stakes come from and their wins go, for one attempt at a command. A game says only what is staked
 * and paid, so another kind of funding changes no game's rules.
 */
export interface Funding {
  decide(request: FundingRequest): Funded | Refusal;
  /** Reads what it takes to undo a round, since `decide` cannot wait. */
  prepareVoid?(state: Account, currency: Currency, roundId: string): Promise<void>;
  /** Whether a bet has been asked for in this round since a time, and was neither taken nor plainly refused. */
  leftUnanswered?(state: Account, roundId: string, since: number): Promise<boolean>;
}

/** The account itself holds the money. */
export const TRANSFER_FUNDING: Funding = {
  decide({ state, currency, command, context }) {
    const events = decideAccount(state, currency, command, context);
    return isRefusal(events) ? events : { events, records: [] };
  },
};
