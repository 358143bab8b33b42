import { isDeepStrictEqual } from "node:util";
import { type Account, account, walletOf } from "../../../domain/account/account.ts";
import type { Grant, GrantTerms } from "../../../domain/account/free-rounds/grant.ts";
import { type GrantView, viewGrant } from "../../../domain/account/free-rounds/view.ts";
import { openOnPlatform, PLATFORM_WALLET } from "../../../domain/account/platform.ts";
import { present } from "../../../domain/invariant.ts";
import type { Currency, WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { accountContext, appendToAccount, askAccount } from "../../core/commands/accounts.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import { findGrant, isBarred } from "../../core/commands/grants.ts";
import type { Reader, UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { prepareStakes } from "../../core/currencies.ts";
import type { Runtime } from "../../core/runtime.ts";
import { gamesFor, settingsFor } from "../../core/settings.ts";
import { hashedKey } from "../../store/tables.ts";
import { checkPlayerId, checkTransferWallet } from "../cashier/index.ts";

export const MAX_COUNT = 10_000;
const NO_SUCH_GRANT = refuse("not-found", "There is no such grant of free rounds.");
const CANCELLED_FIRST = refuse("reference-reused", "This grant was cancelled before it came.", { barred: true });

export interface GrantRequest extends WalletId, Omit<GrantTerms, "id"> {
  /** The casino that grants them. Staff have none. */
  platform?: string;
  reason?: string;
  newPlayer?: boolean | undefined;
}

/** A casino's reference is unique among all its players, and that of staff within one player. */
export function grantIdOf(owner: { platform: string } | { playerId: string }, reference: string): string {
  const scope = "platform" in owner ? ["platform", owner.platform] : ["player", owner.playerId];
  return Buffer.from(hashedKey("grant", ...scope, reference), "base64url")
    .toString("hex")
    .slice(0, 32);
}

/** The stakes to offer for a game's free rounds. There are none if it has no free rounds, or not in this currency. */
export async function freeStakes(
  runtime: Runtime,
  platform: string | undefined,
  gameId: string,
  currency: Currency,
): Promise<number[]> {
  if (!Object.hasOwn(settingsFor(runtime, platform).currencies, currency)) return [];
  await prepareStakes(runtime, currency);
  const settings = settingsFor(runtime, platform);
  const game = gamesFor(runtime, platform).find(({ id }) => id === gameId);
  const most = settings.currencies[currency]?.maxRoundStake ?? Infinity;
  return game?.freeRounds?.stakes(settings, currency).filter((stake) => stake <= most) ?? [];
}

async function checkOffer(runtime: Runtime, request: GrantRequest): Promise<Refusal | null> {
  const { platform, currency, count, stake } = request;
  const games = gamesFor(runtime, platform).filter(({ freeRounds }) => freeRounds);
  const game = games.find(({ id }) => id === request.game);
  if (!game)
    return refuseField("game", `must be a game with free rounds: ${games.map(({ id }) => id).join(", ") || "none"}`);
  const { currencies } = settingsFor(runtime, platform);
  if (!Object.hasOwn(currencies, currency))
    return refuseField("currency", `must be one of ${Object.keys(currencies).join(", ")}`);
  if (!Number.isInteger(count) || count < 1 || count > MAX_COUNT)
    return refuseField("count", `must be a whole number from 1 to ${MAX_COUNT}`);
  const stakes = await freeStakes(runtime, platform, game.id, currency);
  if (Number.isSafeInteger(stake) && game.freeRounds?.betAt(stake, settingsFor(runtime, platform), currency))
    return null;
  return refuseField("stake", `must be a stake of this game in minor units, such as ${stakes.join(", ")}`);
}

/** Makes the wallet of a casino's player who has never launched, or checks that staff mean a transfer wallet. */
async function admit(unit: UnitOfWork, request: GrantRequest): Promise<Refusal | null> {
  const { runtime } = unit;
  const { platform, playerId, currency, newPlayer } = request;
  const { state, head } = unit.guard(account, playerId);
  if (platform === undefined)
    return checkTransferWallet(runtime, state, playerId) ?? checkPlayerId(runtime, playerId, head, newPlayer);
  const opening = openOnPlatform(state, currency, platform, accountContext(runtime, { platform }, unit.now()));
  if (isRefusal(opening)) return opening;
  appendToAccount(unit, request, opening);
  return null;
}

const promised = ({ playerId, currency }: WalletId, terms: Omit<GrantTerms, "id">): unknown[] => [
  ...[playerId, currency],
  ...[terms.game, terms.count, terms.stake, terms.startsAt, terms.expiresAt],
];

const grantIn = (state: Account, currency: Currency, id: string): Grant | undefined =>
  walletOf(state, currency).grants?.[id];

async function show(runtime: Runtime, read: Reader, wallet: WalletId, id: string): Promise<GrantView> {
  const { state } = await read(account, wallet.playerId);
  const grant = grantIn(state, wallet.currency, id) ?? present(await findGrant(runtime.db, id), "the grant").grant;
  return viewGrant(wallet, walletOf(state, wallet.currency), grant, runtime.now());
}

/** Grants once for a reference, however late the repeat. */
export function grantFreeRounds(runtime: Runtime, sender: Sender, request: GrantRequest): Promise<GrantView | Refusal> {
  const { platform, playerId, currency, reason, newPlayer: _confirmed, ...terms } = request;
  const id = grantIdOf(platform === undefined ? { playerId } : { platform }, terms.reference);
  return execute(runtime, {
    ...sender,
    async plan(unit) {
      const [earlier, barred] = await Promise.all([
        findGrant(runtime.db, id),
        isBarred(runtime.db, id),
        unit.load(account, playerId),
      ]);
      if (barred) return CANCELLED_FIRST;
      if (!earlier) {
        const unfit = (await checkOffer(runtime, request)) ?? (await admit(unit, request));
        return unfit ?? askAccount(unit, request, { type: "grantFreeRounds", terms: { id, ...terms }, reason });
      }
      if (isDeepStrictEqual(promised(earlier, earlier.grant), promised(request, terms))) return null;
      return refuse("reference-reused", "This reference has granted free rounds on other terms. Use a new one.");
    },
    answer: (read) => show(runtime, read, { playerId, currency }, id),
  });
}

/** Takes away the rounds that are left. A grant that is over stays as it is. */
export async function cancelFreeRounds(
  runtime: Runtime,
  sender: Sender,
  { id, platform, reason }: { id: string; platform?: string; reason?: string },
): Promise<GrantView | Refusal> {
  const wallet = /^[0-9a-f]{32}$/.test(id) ? await findGrant(runtime.db, id) : undefined;
  if (!wallet) return NO_SUCH_GRANT;
  return execute(runtime, {
    ...sender,
    async plan(unit) {
      const { state } = await unit.load(account, wallet.playerId);
      if (state.platform !== platform) return PLATFORM_WALLET;
      return askAccount(unit, wallet, { type: "cancelFreeRounds", grantId: id, reason });
    },
    answer: (read) => show(runtime, read, wallet, id),
  });
}
