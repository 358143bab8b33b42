import * as z from "zod";
import { CURRENCIES, currencySchema, type WalletId } from "../money.ts";
import { isoTime, isoTimeOrNull } from "../round.ts";
import { type Account, hasWallet, walletOf } from "./account.ts";
import type { AccountContext } from "./admission.ts";
import { nextRoundAt } from "./pace.ts";
import { closures } from "./protection/closures.ts";
import { type Exclusion, LIMIT_KINDS, type Limit, type LimitKind, SETTERS } from "./protection/events.ts";
import { exclusionAt, scopeOf } from "./protection/exclusion.ts";
import { standings } from "./protection/limits.ts";
import { PERIODS } from "./protection/periods.ts";

const settingView = z
  .object({
    amount: z.int().nullable(),
    pending: z.object({ amount: z.int().nullable(), effectiveAt: z.iso.datetime() }).nullable(),
  })
  .meta({ id: "LimitSetting", description: "A null amount is no limit. `pending` is a loosening that is waiting" });

export const viewSetting = ({ amount, pending }: Limit): z.infer<typeof settingView> => ({
  amount,
  pending: pending ? { amount: pending.amount, effectiveAt: isoTime(pending.at) } : null,
});

const limitView = z
  .object({
    kind: z.enum(LIMIT_KINDS),
    period: z.enum(PERIODS),
    amount: z.int().meta({ description: "The stricter of the player's and the operator's" }),
    setBy: z.enum(SETTERS),
    used: z.int().meta({ description: "For a loss limit, below zero while the player is ahead" }),
    reserved: z.int().meta({ description: "The most that unfinished rounds could come to stake" }),
    remaining: z.int(),
    resetsAt: z.iso.datetime(),
    player: settingView,
    operator: settingView,
  })
  .meta({ id: "Limit" });
export type LimitView = z.infer<typeof limitView>;

const closureView = z.object({ kind: z.enum(LIMIT_KINDS), setBy: z.enum(SETTERS), limitedIn: currencySchema }).meta({
  id: "Closure",
  description:
    "A limit in `limitedIn` closes this currency for its kind, until the same party's limit here takes effect",
});

const exclusionView = z
  .object({ until: z.iso.datetime().nullable() })
  .meta({ id: "Exclusion", description: "A null `until` is for good" });

export const viewExclusion = (exclusion: Exclusion | null): z.infer<typeof exclusionView> | null =>
  exclusion && { until: isoTimeOrNull(exclusion.until) };

export const protectionView = z
  .object({
    playerId: z.string(),
    currency: currencySchema,
    timeZone: z.string(),
    limits: z.array(limitView),
    closures: z.array(closureView),
    exclusion: exclusionView.nullable(),
    suspended: z.boolean(),
    minRoundSeconds: z.number(),
    nextRoundAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "Protection" });
export type ProtectionView = z.infer<typeof protectionView>;

export function viewProtection(state: Account, wallet: WalletId, context: AccountContext): ProtectionView {
  const { playerId, currency } = wallet;
  // A deposit limit can be older than a player's first launch by a casino, whose deposits it cannot stop.
  const holds = ({ kind }: { kind: LimitKind }): boolean => kind !== "deposit" || !state.platform;
  return {
    playerId,
    currency,
    timeZone: context.reportTimeZone,
    limits: standings(walletOf(state, currency), context)
      .filter(holds)
      .map(({ resetsAt, player, operator, ...figures }) => ({
        ...figures,
        resetsAt: isoTime(resetsAt),
        player: viewSetting(player),
        operator: viewSetting(operator),
      })),
    closures: closures(state, currency, context.at).filter(holds),
    exclusion: viewExclusion(exclusionAt(state, scopeOf(currency), context.at)),
    suspended: state.suspended ?? false,
    minRoundSeconds: context.minRoundSeconds,
    nextRoundAt: isoTimeOrNull(nextRoundAt(state, context)),
  };
}

export const known = z.boolean().meta({ description: "False for a player who has no wallet" });

export const playerProtectionView = z
  .object({
    playerId: z.string(),
    known,
    exclusion: exclusionView.nullable(),
    suspended: z.boolean(),
    wallets: z.array(protectionView),
  })
  .meta({ id: "PlayerProtection", description: "The exclusion from real money, and each wallet that has been used" });
export type PlayerProtectionView = z.infer<typeof playerProtectionView>;

export function viewPlayerProtection(state: Account, playerId: string, context: AccountContext): PlayerProtectionView {
  const used = [...new Set([...CURRENCIES, ...Object.keys(state.wallets)])].filter(
    (currency) => currency in state.wallets,
  );
  return {
    playerId,
    known: hasWallet(state),
    exclusion: viewExclusion(exclusionAt(state, "real-money", context.at)),
    suspended: state.suspended ?? false,
    wallets: used.map((currency) => viewProtection(state, { playerId, currency }, context)),
  };
}
