import type { Grant, GrantTerms } from "../../client/index.ts";
import type { Currencies } from "../connections/currencies.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { columns, print } from "../output/print.ts";
import { checkKnown } from "./player.ts";

type GrantOptions = ServerOptions &
  Omit<GrantTerms, "expiresAt"> & { currency: string; expires: string; unknown?: boolean };

function linesOf(grants: Grant[], { money }: Currencies): string[] {
  if (grants.length === 0) return ["There are no unfinished free rounds."];
  const rows = grants.map(({ id, game, currency, stake, left, count, won, expiresAt, status }) => [
    ...[id, game, currency, money(stake, currency), `${left} of ${count}`],
    ...[money(won, currency), expiresAt ?? "never", status],
  ]);
  return columns([["Grant", "Game", "Currency", "Stake", "Left", "Won", "Expires", "Status"], ...rows]);
}

export function grant(playerId: string, options: GrantOptions): Promise<void> {
  const { game, count, stake, expires: expiresAt, reference, reason, unknown: newPlayer } = options;
  return withServer(options, async (staff, readCurrencies) => {
    await checkKnown(staff, playerId, options);
    const currencies = await readCurrencies();
    const wallet = { playerId, currency: currencies.codeOf(options.currency) };
    const answer = await staff.grantFreeRounds(wallet, { game, count, stake, expiresAt, reference, reason, newPlayer });
    print(options.json, answer, () => linesOf([answer.grant], currencies));
  });
}

export function list(playerId: string, options: ServerOptions): Promise<void> {
  return withServer(options, async (staff, readCurrencies) => {
    const [answer, currencies] = await Promise.all([staff.freeRounds(playerId), readCurrencies()]);
    print(options.json, answer, () => linesOf(answer.items, currencies));
  });
}

export function cancel(id: string, options: ServerOptions & { reason: string }): Promise<void> {
  return withServer(options, async (staff, readCurrencies) => {
    const currencies = await readCurrencies();
    const answer = await staff.cancelFreeRounds(id, { reason: options.reason });
    print(options.json, answer, () => linesOf([answer.grant], currencies));
  });
}
