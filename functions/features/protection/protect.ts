import * as z from "zod";
import { type Account, account } from "../../../domain/account/account.ts";
import type { AccountContext } from "../../../domain/account/admission.ts";
import type { ProtectionCommand } from "../../../domain/account/commands.ts";
import { protectionView, viewProtection } from "../../../domain/account/protection-view.ts";
import { viewWallet, walletView } from "../../../domain/account/view.ts";
import { realityCheckView } from "../../../domain/books/statement.ts";
import type { WalletId } from "../../../domain/money.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import { accountContext, askAccount, checkSession } from "../../core/commands/accounts.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import { readLatestTime } from "../../core/commands/wrong-clock.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { checkPlayerId, checkTransferWallet } from "../cashier/index.ts";
import { withCasinoFunds } from "../wallets/index.ts";

const NO_DEPOSIT_LIMIT = refuse(
  "platform-wallet",
  "This player deposits at their casino, where a limit of ours could stop nothing. Set the deposit limit there.",
);

/** With `newPlayer`, staff confirm that they mean this id, and not a known one that is spelt much like it. */
export type ProtectionRequest = ProtectionCommand & { newPlayer?: boolean | undefined };

/** Sets a limit or excludes. A player who asks for it themselves is known by their session. */
export function protect<Answer>(
  runtime: Runtime,
  sender: Sender,
  wallet: WalletId | Session,
  command: ProtectionRequest,
  view: (state: Account, context: AccountContext) => Promise<Answer> | Answer,
): Promise<Answer | Refusal> {
  return execute<{ at: number }, Answer>(runtime, {
    ...sender,
    async plan(unit) {
      const { playerId } = wallet;
      const { state, head } = await unit.load(account, playerId);
      const isMeant = command.newPlayer || (command.type === "reinstate" && state.suspended);
      const stop =
        "epoch" in wallet ? checkSession(state, wallet) : await checkPlayerId(runtime, playerId, head, isMeant);
      if (stop) return stop;
      if (command.type === "setLimit" && command.kind === "deposit" && checkTransferWallet(runtime, state, playerId))
        return NO_DEPOSIT_LIMIT;
      const isTimed = command.type === "setLimit" || command.type === "exclude";
      const dated = isTimed ? { ...command, countFrom: await readLatestTime(unit, playerId, head) } : command;
      return askAccount(unit, wallet, dated) ?? { at: unit.now() };
    },
    async answer(read, { at }) {
      const { state } = await read(account, wallet.playerId);
      return view(state, accountContext(runtime, state, at));
    },
  });
}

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
