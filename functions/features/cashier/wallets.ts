import { account, hasWallet } from "../../../domain/account/account.ts";
import { viewWallet, type WalletView } from "../../../domain/account/view.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { loadStream } from "../../store/streams.ts";
import { withCasinoFunds } from "../wallets/index.ts";

/** Staff have no session at a casino, so they see its last word. */
export async function walletForStaff(
  runtime: Runtime,
  wallet: WalletId,
): Promise<{ wallet: WalletView; known: boolean }> {
  const { state } = await loadStream(runtime.db, account, wallet.playerId);
  return { wallet: await withCasinoFunds(runtime.db, viewWallet(state, wallet)), known: hasWallet(state) };
}

export async function walletNow(runtime: Runtime, session: Session): Promise<WalletView> {
  const { state } = await loadStream(runtime.db, account, session.playerId);
  const wallet = viewWallet(state, session);
  if (!state.platform) return wallet;
  const { askBalance } = await import("../wallets/balance.ts");
  return askBalance(runtime, state, session);
}
