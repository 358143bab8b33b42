import { account } from "../../../domain/account/account.ts";
import { viewWallet, type WalletView } from "../../../domain/account/view.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { type Command, execute } from "../../core/commands/execute.ts";
import type { Session } from "../../core/keys/sessions.ts";
import { once } from "../../core/once.ts";
import type { Runtime } from "../../core/runtime.ts";
import { loadStream } from "../../store/streams.ts";

/** Loaded on first use, so that a transfer wallet's cold start does without it. */
const casinoWallets = once(async () => {
  const { askBalance, executeWithCasino } = await import("../wallets/index.ts");
  return { askBalance, executeWithCasino };
});

/** Carries out a player's own command, with any calls to their casino that it takes. */
export async function executeFor<Note, Answer extends { wallet: WalletView }>(
  runtime: Runtime,
  session: Session,
  command: Command<Note, Answer>,
): Promise<Answer | Refusal> {
  if (!session.launch) return execute(runtime, command);
  return (await casinoWallets()).executeWithCasino(runtime, session, command);
}

export async function walletNow(runtime: Runtime, session: Session): Promise<WalletView> {
  const { state } = await loadStream(runtime.db, account, session.playerId);
  if (!state.platform) return viewWallet(state, session);
  return (await casinoWallets()).askBalance(runtime, state, session);
}
