import * as z from "zod";
import type { Account } from "../../domain/account/account.ts";
import type { AccountContext } from "../../domain/account/admission.ts";
import { protectionView, viewProtection } from "../../domain/account/protection-view.ts";
import { viewWallet, walletView } from "../../domain/account/view.ts";
import { realityCheckView, statementView } from "../../domain/books/statement.ts";
import { playSwitchView, switchView } from "../../domain/games/switch-view.ts";
import type { WalletId } from "../../domain/money.ts";
import { withCasinoFunds } from "../app/commands/casino-funds.ts";
import type { Runtime } from "../app/runtime.ts";

export const protectionAnswer = z.object({ protection: protectionView, realityCheck: realityCheckView });
export type ProtectionAnswer = z.infer<typeof protectionAnswer>;

export const protectedAnswer = z.object({ wallet: walletView(), protection: protectionView });
export type ProtectedAnswer = z.infer<typeof protectedAnswer>;

export const statementAnswer = z.object({ statement: statementView });
export type StatementAnswer = z.infer<typeof statementAnswer>;

export const switchesAnswer = z.object({ games: z.array(switchView), play: playSwitchView });

export const viewProtected =
  (runtime: Runtime, wallet: WalletId) =>
  async (state: Account, context: AccountContext): Promise<ProtectedAnswer> => ({
    wallet: await withCasinoFunds(runtime.db, viewWallet(state, wallet)),
    protection: viewProtection(state, wallet, context),
  });
