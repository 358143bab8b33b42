import { randomUUID } from "node:crypto";
import type { Runtime } from "../../functions/core/runtime.ts";
import { connectedPlatformNames, settingsFor } from "../../functions/core/settings.ts";
import { casinoWallet } from "../../functions/features/wallets/index.ts";
import { currenciesOf } from "../connections/currencies.ts";
import { withTables } from "../connections/tables.ts";
import { misused } from "../exit.ts";
import type { TableOptions } from "../options.ts";
import { counted } from "../output/format.ts";
import { checkLines, print } from "../output/print.ts";
import { checkWallet } from "./check-wallet.ts";
import type { TestWallet } from "./trial.ts";

interface Options extends TableOptions {
  token: string;
  user: string;
  currency: string;
  game: string;
  amount: number;
}

/** Calls go through the adapter that real play uses, and so are just what the wallet will get then. */
export async function testWallet(
  runtime: Runtime,
  name: string,
  options: Pick<Options, "token" | "user" | "currency" | "game">,
): Promise<TestWallet> {
  const platforms = connectedPlatformNames(runtime);
  const { currencies } = settingsFor(runtime, name);
  if (!platforms.includes(name))
    throw misused(`The config has no platform "${name}". It has ${platforms.join(", ") || "none: give --config"}.`);
  const { money, codeOf } = currenciesOf(
    Object.fromEntries(Object.entries(currencies).map(([code, { decimals }]) => [code, decimals])),
  );
  const { token, user, game } = options;
  const currency = codeOf(options.currency);
  const decimals = currencies[currency]?.decimals;
  if (decimals === undefined)
    throw misused(`--currency must be one of the config's: ${Object.keys(currencies).join(", ")}.`);

  const party = { token, user, game, currency, decimals, playerId: `${name}:${user}` };
  const wallet = await casinoWallet(runtime, name);
  // A space after the body leaves its meaning as it is, and its signature wrong.
  const fetch: Runtime["fetch"] = (url, request) => runtime.fetch(url, { ...request, body: `${request?.body} ` });
  const missigning = await casinoWallet({ ...runtime, fetch }, name);
  return {
    balance: () => wallet.balance(party),
    send: ({ flaw, ...transaction }) =>
      (flaw === "wrong-signature" ? missigning : wallet).send(
        flaw === "unknown-token" ? { ...party, token: randomUUID() } : party,
        transaction,
      ),
    money: (amount) => `${currency} ${money(amount, currency)}`,
  };
}

export async function checkPlatform(name: string, options: Options): Promise<void> {
  let isCancelled = false;
  process.on("SIGINT", () => {
    if (!isCancelled) console.error("Stopping once this case's money has been put back.");
    isCancelled = true;
  });
  const result = await withTables(options, async (runtime) =>
    checkWallet(await testWallet(runtime, name, options), options.amount, () => isCancelled),
  );
  const failures = counted(result.checks.filter(({ ok }) => !ok).length, "check");
  print(options.json, result, () => [
    result.ok ? `The wallet of ${name} answered every case as it should.` : `The wallet of ${name} FAILED ${failures}.`,
    ...checkLines(result.checks),
  ]);
  if (!result.ok) process.exitCode = 1;
}
