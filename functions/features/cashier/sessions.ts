import { account, walletOf } from "../../../domain/account/account.ts";
import { checkCurrency } from "../../../domain/account/admission.ts";
import { exclusionAt, scopeOf } from "../../../domain/account/protection/exclusion.ts";
import type { WalletView } from "../../../domain/account/view.ts";
import { PLAY_MONEY, STANDARD_DECIMALS, type WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { accountContext, appendToAccount } from "../../core/commands/accounts.ts";
import { execute, executeAs, type Sender, SYSTEM } from "../../core/commands/execute.ts";
import { signSession } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { settingsFor } from "../../core/settings.ts";
import { moveMoney } from "./move-money.ts";
import { checkTransferWallet } from "./wallets.ts";

const GUEST_FUNDS = 100_000;

/** What the game page is to do with a session. */
export type LaunchOptions = Partial<
  Record<"game" | "tableId" | "round" | "lang" | "lobbyUrl" | "depositUrl", string | undefined>
>;

/** A fragment reaches no server, and so no access log. */
export function launchUrl({ webUrl }: Runtime, token: string, options: LaunchOptions, platform?: string): string {
  const given = Object.entries(options).filter((option): option is [string, string] => option[1] !== undefined);
  const path = platform ? `/v1/platforms/${platform}/play` : "/";
  return `${webUrl}${path}#${new URLSearchParams([["token", token], ...given])}`;
}

interface Signed {
  token: string;
  expiresAt: string;
}

interface Note {
  epoch: number;
  accountVersion: number;
  issuedAt: number;
  seconds: number;
}

/** A cashier's session for a wallet. */
export function openSession(
  runtime: Runtime,
  sender: Sender,
  wallet: WalletId,
): Promise<(Signed & { excluded: boolean; suspended: boolean }) | Refusal> {
  const { playerId, currency } = wallet;
  return execute(runtime, {
    ...sender,
    async plan(unit): Promise<Note | Refusal> {
      const { state, version: accountVersion } = await unit.read(account, playerId);
      // A wallet that is there may have rounds to finish.
      const closed =
        currency in state.wallets ? null : checkCurrency(state, currency, accountContext(runtime, state, unit.now()));
      const { sessionEpoch: epoch } = walletOf(state, currency);
      return (
        checkTransferWallet(runtime, state, playerId) ??
        closed ?? {
          epoch,
          accountVersion,
          issuedAt: unit.now(),
          seconds: settingsFor(runtime, state.platform).sessionSeconds,
        }
      );
    },
    async answer(read, { seconds, ...claims }: Note) {
      const { state } = await read(account, playerId);
      return {
        ...(await signSession(await runtime.sessionKeys(), { playerId, currency, ...claims }, seconds)),
        excluded: exclusionAt(state, scopeOf(currency), claims.issuedAt) !== null,
        suspended: state.suspended ?? false,
      };
    },
  });
}

/** The account says so, and not only the session, since a clock deals a guest in too. */
const markAsDemo = (runtime: Runtime, wallet: WalletId, demoOf: string): Promise<null> =>
  executeAs<null>(runtime, SYSTEM, async (unit) => {
    await unit.load(account, wallet.playerId);
    appendToAccount(unit, wallet, [
      { type: "wallet-opened", currency: PLAY_MONEY, decimals: STANDARD_DECIMALS, demoOf },
    ]);
    return null;
  });

/** A new player with play money. A platform's demo play has its settings, but the account is not its. */
export async function openGuest(
  runtime: Runtime,
  platform?: string,
): Promise<(Signed & { playerId: string; wallet: WalletView }) | Refusal> {
  const wallet = { playerId: `guest-${runtime.randomBytes(10).toString("hex")}`, currency: PLAY_MONEY };
  if (platform) await markAsDemo(runtime, wallet, platform);
  const funded = await moveMoney(runtime, { actor: SYSTEM }, wallet, {
    type: "deposit",
    amount: GUEST_FUNDS,
    reference: "welcome",
  });
  if (isRefusal(funded)) return funded;
  const session = { ...wallet, platform, epoch: 0, accountVersion: platform ? 2 : 1, issuedAt: runtime.now() };
  const signed = await signSession(await runtime.sessionKeys(), session, settingsFor(runtime, platform).sessionSeconds);
  return { ...signed, playerId: wallet.playerId, wallet: funded.wallet };
}
