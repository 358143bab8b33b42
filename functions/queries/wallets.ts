import { account } from "../../domain/account/account.ts";
import { viewWallet, type WalletView } from "../../domain/account/view.ts";
import type { WalletId } from "../../domain/money.ts";
import type { Runtime } from "../runtime.ts";
import { loadStream } from "../store/streams.ts";

export async function walletNow({ db }: Runtime, wallet: WalletId): Promise<WalletView> {
  return viewWallet((await loadStream(db, account, wallet.playerId)).state, wallet);
}
