import { type Account, account, hasWallet, playsUnder, walletOf } from "../../../domain/account/account.ts";
import type { AccountContext } from "../../../domain/account/admission.ts";
import type { AccountCommand } from "../../../domain/account/commands.ts";
import type { AccountEvent } from "../../../domain/account/events.ts";
import { hasExpired } from "../../../domain/account/free-rounds/grant.ts";
import { viewWallet, type WalletView } from "../../../domain/account/view.ts";
import { invariant, present } from "../../../domain/invariant.ts";
import type { WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { type Funding, TRANSFER_FUNDING } from "../funding.ts";
import type { Session } from "../keys/sessions.ts";
import type { Runtime } from "../runtime.ts";
import { settingsFor } from "../settings.ts";
import { findGrant, grantRecords, putExpiry } from "./grants.ts";
import { indexPlayer, registerWallet } from "./registers.ts";
import type { Reader, UnitOfWork } from "./unit-of-work.ts";

export function accountContext(
  runtime: Runtime,
  player: Pick<Account, "platform" | "demoOf">,
  at: number,
): AccountContext {
  const { minRoundSeconds, singleCurrency, currencies } = settingsFor(runtime, playsUnder(player));
  return { at, reportTimeZone: runtime.config.reportTimeZone, minRoundSeconds, singleCurrency, currencies };
}

function fundingIn(unit: UnitOfWork, playerId: string, { platform }: Account): Funding {
  const funding = unit.funding.get(playerId);
  invariant(funding || !platform, `The account of ${playerId} was started, not read, so its funding is unknown`);
  return funding ?? TRANSFER_FUNDING;
}

/** Puts a command to an account that has been read, and adds what it decides. Every stake and win passes here. */
export function askAccount(unit: UnitOfWork, wallet: WalletId, command: AccountCommand): Refusal | null {
  const { playerId, currency } = wallet;
  const { state, head } = unit.guard(account, playerId);
  const context = accountContext(unit.runtime, state, unit.now());
  const funded = fundingIn(unit, playerId, state).decide({
    state,
    version: head.version + 1,
    currency,
    command,
    context,
  });
  if (isRefusal(funded)) return funded;
  appendToAccount(unit, wallet, funded.events);
  unit.also(...funded.records);
  return null;
}

/** Call it for each player before their part of a round is voided. */
export async function prepareVoid(unit: UnitOfWork, { playerId, currency }: WalletId, roundId: string): Promise<void> {
  const { state } = await unit.read(account, playerId);
  await fundingIn(unit, playerId, state).prepareVoid?.(state, currency, roundId);
}

/** Call it before a free round is voided, once all streams are loaded. Its grant may be over, and then comes back. */
export async function reopenGrant(unit: UnitOfWork, wallet: WalletId, grantId: string | undefined): Promise<void> {
  const { playerId, currency } = wallet;
  const stream = unit.guard(account, playerId);
  if (grantId === undefined || walletOf(stream.state, currency).grants?.[grantId]) return;
  const { grant } = present(await findGrant(unit.runtime.db, grantId), `the grant ${grantId}`);
  stream.append([{ type: "free-rounds-reopened", currency, grant }]);
  // Otherwise the void ends it again at once.
  if (!grant.cancelled && !grant.released && !hasExpired(grant, unit.now()))
    unit.also(...putExpiry(unit.runtime.db, wallet, grant));
}

/** Adds events to an account, and enters a new player or wallet in the lists of them. */
export function appendToAccount(unit: UnitOfWork, { playerId, currency }: WalletId, events: AccountEvent[]): void {
  const stream = unit.guard(account, playerId);
  const known = currency in stream.state.wallets;
  const hadWallet = hasWallet(stream.state);
  stream.append(events);
  unit.also(...grantRecords(unit.runtime.db, { playerId, currency }, stream.head.version + 1, events));
  if (!hadWallet && hasWallet(stream.state)) unit.also(indexPlayer(unit.runtime.db, playerId));
  if (!known && currency in stream.state.wallets) unit.also(registerWallet(unit.runtime.db, { playerId, currency }));
}

export function checkSession(state: Account, session: Session): Refusal | null {
  if (walletOf(state, session.currency).sessionEpoch === session.epoch) return null;
  return refuse("token-expired", "The operator has closed this session. Ask for a new token.");
}

export async function readWallet(read: Reader, wallet: WalletId): Promise<WalletView> {
  return viewWallet((await read(account, wallet.playerId)).state, wallet);
}
