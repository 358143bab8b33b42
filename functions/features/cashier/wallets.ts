import { type Account, account, hasWallet } from "../../../domain/account/account.ts";
import { PLATFORM_WALLET } from "../../../domain/account/platform.ts";
import { viewWallet, type WalletView } from "../../../domain/account/view.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformNames } from "../../core/settings.ts";
import { loadStream } from "../../store/streams.ts";
import { withCasinoFunds } from "../wallets/index.ts";

/** Staff have no session at a casino, so they see the balance that it last gave. */
export async function walletForStaff(
  runtime: Runtime,
  wallet: WalletId,
): Promise<{ wallet: WalletView; known: boolean }> {
  const { state } = await loadStream(runtime.db, account, wallet.playerId);
  return { wallet: await withCasinoFunds(runtime.db, viewWallet(state, wallet)), known: hasWallet(state) };
}

/** An id that starts with a platform's name is reserved for that platform, unless a transfer wallet had it first. */
export function checkTransferWallet(runtime: Runtime, state: Account, playerId: string): Refusal | null {
  const reserved = platformNames(runtime).some((name) => playerId.startsWith(`${name}:`));
  return state.platform || (reserved && !hasWallet(state)) ? PLATFORM_WALLET : null;
}
