import { type Account, account, hasWallet, walletOf } from "../../../domain/account/account.ts";
import type { AccountContext } from "../../../domain/account/admission.ts";
import type { AccountCommand } from "../../../domain/account/commands.ts";
import { decideAccount } from "../../../domain/account/decide.ts";
import type { AccountEvent } from "../../../domain/account/events.ts";
import { decideOnPlatform, PLATFORM_WALLET } from "../../../domain/account/platform.ts";
import { viewWallet, type WalletView } from "../../../domain/account/view.ts";
import { isAhead } from "../../../domain/clock.ts";
import type { WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { addOutgoing } from "../../features/wallets/outgoing.ts";
import { loadStream } from "../../store/streams.ts";
import { platformNames } from "../config/platform-names.ts";
import type { Session } from "../keys/sessions.ts";
import type { Runtime } from "../runtime.ts";
import { executeAs, SYSTEM } from "./execute.ts";
import { indexPlayer } from "./player-index.ts";
import type { Reader, UnitOfWork } from "./unit-of-work.ts";
import { registerWallet } from "./wallet-register.ts";

export function accountContext({ config }: Runtime, at: number): AccountContext {
  const { reportTimeZone, minRoundSeconds, singleCurrency, currencies } = config;
  return { at, reportTimeZone, minRoundSeconds, singleCurrency, currencies };
}

/** Puts a command to an account that has been read, and adds what it decides. */
export function askAccount(unit: UnitOfWork, wallet: WalletId, command: AccountCommand): Refusal | null {
  const stream = unit.guard(account, wallet.playerId);
  const context = accountContext(unit.runtime, unit.now());
  if (!stream.state.platform)
    return record(unit, wallet, decideAccount(stream.state, wallet.currency, command, context));
  const { playerId } = wallet;
  const bettor = unit.bettor?.playerId === playerId ? unit.bettor : { playerId };
  unit.needsBalance ||= command.type === "open" && command.cover > command.total;
  const known = { ...context, ...bettor, settledBets: unit.settledBets.get(playerId) };
  return record(unit, wallet, decideOnPlatform(stream.state, wallet.currency, command, known));
}

/** Adds an account's decision, with the records that follow from it. */
export function record(
  unit: UnitOfWork,
  { playerId, currency }: WalletId,
  events: AccountEvent[] | Refusal,
): Refusal | null {
  if (isRefusal(events)) return events;
  const stream = unit.guard(account, playerId);
  const known = currency in stream.state.wallets;
  const hadWallet = hasWallet(stream.state);
  stream.append(events);
  if (!hadWallet && hasWallet(stream.state)) unit.also(indexPlayer(unit.runtime.db, playerId));
  if (!known && currency in stream.state.wallets) unit.also(registerWallet(unit.runtime.db, { playerId, currency }));
  for (const event of events) if (event.type === "platform-transaction") addOutgoing(unit, playerId, event);
  return null;
}

/** An id that starts with a platform's name is that platform's, unless a transfer wallet had it first. */
export function checkTransferWallet({ config }: Runtime, state: Account, playerId: string): Refusal | null {
  const named = platformNames(config).some((name) => playerId.startsWith(`${name}:`));
  return state.platform || (named && !hasWallet(state)) ? PLATFORM_WALLET : null;
}

/** Reads an account to show its limits. If a wrong clock has dated it in the future, that is corrected first. */
export async function accountNow(runtime: Runtime, playerId: string): Promise<Account> {
  const { state, at } = await loadStream(runtime.db, account, playerId);
  if (!isAhead(at, runtime.now())) return state;
  return executeAs(runtime, SYSTEM, async (unit) => (await unit.read(account, playerId)).state);
}

export function checkSession(state: Account, session: Session): Refusal | null {
  if (walletOf(state, session.currency).sessionEpoch === session.epoch) return null;
  return refuse("token-expired", "The operator has closed this session. Ask for a new token.");
}

export async function readWallet(read: Reader, wallet: WalletId): Promise<WalletView> {
  return viewWallet((await read(account, wallet.playerId)).state, wallet);
}
