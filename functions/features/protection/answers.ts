import * as z from "zod";
import type { Account } from "../../../domain/account/account.ts";
import type { AccountContext } from "../../../domain/account/admission.ts";
import { protectionView, viewProtection } from "../../../domain/account/protection-view.ts";
import { viewWallet, walletView } from "../../../domain/account/view.ts";
import { realityCheckView } from "../../../domain/books/statement.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Runtime } from "../../core/runtime.ts";
import { withCasinoFunds } from "../wallets/index.ts";

export const protectionAnswer = z.object({ protection: protectionView, realityCheck: realityCheckView });
export type ProtectionAnswer = z.infer<typeof protectionAnswer>;

export const protectedAnswer = z.object({ wallet: walletView(), protection: protectionView });
export type ProtectedAnswer = z.infer<typeof protectedAnswer>;

export const viewProtected =
  (runtime: Runtime, wallet: WalletId) =>
  async (state: Account, context: AccountContext): Promise<ProtectedAnswer> => ({
    wallet: await withCasinoFunds(runtime.db, viewWallet(state, wallet)),
    protection: viewProtection(state, wallet, context),
  });
