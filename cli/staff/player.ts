import type { StaffClient } from "../../client/index.ts";
import { owedLines } from "../../client/staff/lines.ts";
import type { PlayerOverview } from "../../functions/features/cashier/index.ts";
import type { Currencies } from "../connections/currencies.ts";
import { withServer } from "../connections/server.ts";
import { failed, misused } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { columns, paragraphs, print } from "../output/print.ts";

type Options = ServerOptions & { reason: string; unknown?: boolean };

function notKnown({ playerId, similarIds }: PlayerOverview): string {
  const names = similarIds.map((id) => JSON.stringify(id)).join(" or ");
  return `${JSON.stringify(playerId)} has no wallet. ${names ? `Did you mean ${names}?` : "Check the id."}`;
}

const whyOf = ({ reason, unknown }: Options) => ({ reason, newPlayer: unknown });

function keeperLine({ platform, currency, balance, balanceAt }: PlayerOverview["wallets"][number]): string[] {
  if (!platform) return [];
  const heard =
    balance === null ? "has not named it yet" : `last named it ${balanceAt ? `at ${balanceAt}` : "earlier"}`;
  return [`${platform} keeps the ${currency} balance, and ${heard}.`];
}

function linesOf(player: PlayerOverview, { money }: Currencies): string[] {
  const { playerId, exclusion, suspended, wallets } = player;
  const standing = [
    ...(exclusion ? [exclusion.until ? `excluded until ${exclusion.until}` : "excluded for good"] : []),
    ...(suspended ? ["suspended"] : []),
  ];
  const funds = wallets.map(({ currency, balance, meter, inPlay, platform }) => [
    platform ? `${currency} at ${platform}` : currency,
    ...[balance, meter, inPlay].map((amount) => (amount === null ? "-" : money(amount, currency))),
  ]);
  const notes = wallets.flatMap(({ currency, limits, closures, openRounds }) => [
    ...limits.map(
      ({ kind, period, amount, remaining, setBy }) =>
        `${currency} ${kind} limit: ${money(amount, currency)} a ${period}, set by the ${setBy}, ${money(remaining, currency)} left`,
    ),
    ...closures.map(
      ({ kind, setBy, limitedIn }) => `${currency} is closed by the ${setBy}'s ${kind} limit in ${limitedIn}`,
    ),
    ...openRounds.map(({ id, game, staked }) => `Open: ${id} (${game}), ${money(staked, currency)} ${currency} staked`),
  ]);
  return paragraphs(
    `${playerId} is ${standing.join(" and ") || "free to play"}.`,
    funds.length > 0 ? columns([["Wallet", "Balance", "Meter", "In play"], ...funds]) : [],
    wallets.flatMap(keeperLine),
    owedLines(
      wallets.flatMap(({ owed }) => owed ?? []),
      money,
    ),
    wallets.some(({ moreOwed }) => moreOwed) ? "More is waiting. `croupier rounds` shows it by round." : [],
    notes,
  );
}

export function show(id: string, options: ServerOptions): Promise<void> {
  return withServer(options, async (staff, currencies) => {
    const [player, known] = await Promise.all([staff.player(id), currencies()]);
    if (options.json || player.firstSeenAt !== null) print(options.json, player, () => linesOf(player, known));
    if (!player.known) throw failed(notKnown(player));
  });
}

/** An act on a mistyped id would succeed, and leave the real player as they were. */
export async function checkKnown(staff: StaffClient, id: string, { unknown }: Options): Promise<void> {
  const player = unknown ? null : await staff.player(id);
  if (player && !player.known) throw failed(`${notKnown(player)} Nothing was done. If the id is right, add --unknown.`);
}

function actOn(
  id: string,
  options: Options,
  act: (staff: StaffClient, currencies: Currencies) => Promise<object>,
): Promise<void> {
  return withServer(options, async (staff, readCurrencies) => {
    await checkKnown(staff, id, options);
    const currencies = await readCurrencies();
    const answer = await act(staff, currencies);
    const player = options.json ? null : await staff.player(id);
    print(options.json, answer, () => (player ? linesOf(player, currencies) : []));
  });
}

export const suspend = (id: string, options: Options): Promise<void> =>
  actOn(id, options, (staff) => staff.suspend(id, whyOf(options)));

export const reinstate = (id: string, options: Options): Promise<void> =>
  actOn(id, options, (staff) => staff.reinstate(id, whyOf(options)));

export function exclude(id: string, options: Options & { days?: number; forGood?: boolean }): Promise<void> {
  const { days = null, forGood } = options;
  if (days === null && !forGood) throw misused("Give --days, or --for-good.");
  return actOn(id, options, (staff) => staff.exclude(id, { days, ...whyOf(options) }));
}

export function adjust(
  id: string,
  options: Options & { currency: string; amount: number; reference: string },
): Promise<void> {
  const { currency, amount, reference } = options;
  return actOn(id, options, (staff, { codeOf }) =>
    staff.adjust({ playerId: id, currency: codeOf(currency) }, { amount, reference, ...whyOf(options) }),
  );
}

export const closeSessions = (id: string, options: Options & { currency: string }): Promise<void> =>
  actOn(id, options, (staff, { codeOf }) =>
    staff.closeSessions({ playerId: id, currency: codeOf(options.currency) }, { reason: options.reason }),
  );
