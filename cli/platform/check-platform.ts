import type { Verification } from "../../domain/audit/verify.ts";
import { isRefusal } from "../../domain/refusal.ts";
import type { Runtime } from "../../functions/core/runtime.ts";
import { connectedPlatformNames, settingsFor } from "../../functions/core/settings.ts";
import { checkWallet, type TestPlayer, testWallet } from "../../functions/features/casinos/index.ts";
import { currenciesOf } from "../connections/currencies.ts";
import { withTables } from "../connections/tables.ts";
import { misused } from "../exit.ts";
import type { TableOptions } from "../options.ts";
import { counted } from "../output/format.ts";
import { checkLines, print } from "../output/print.ts";

type Options = TableOptions & TestPlayer & { amount: number };

async function check(
  runtime: Runtime,
  name: string,
  options: Options,
  isCancelled: () => boolean,
): Promise<Verification> {
  const platforms = connectedPlatformNames(runtime);
  if (!platforms.includes(name))
    throw misused(`There is no platform "${name}". There are ${platforms.join(", ") || "none: give --config"}.`);
  const { codeOf } = currenciesOf(
    Object.fromEntries(
      Object.entries(settingsFor(runtime, name).currencies).map(([code, { decimals }]) => [code, decimals]),
    ),
  );
  const wallet = await testWallet(runtime, name, { ...options, currency: codeOf(options.currency) });
  const result = isRefusal(wallet) ? wallet : await checkWallet(wallet, options.amount, isCancelled);
  // A refusal begins with the name of its field, which is also that of the option.
  if (isRefusal(result)) throw misused(`--${result.detail}.`);
  return result;
}

export async function checkPlatform(name: string, options: Options): Promise<void> {
  let isCancelled = false;
  process.on("SIGINT", () => {
    if (!isCancelled) console.error("Stopping once this case's money has been put back.");
    isCancelled = true;
  });
  const result = await withTables(options, (runtime) => check(runtime, name, options, () => isCancelled));
  const failures = counted(result.checks.filter(({ ok }) => !ok).length, "check");
  print(options.json, result, () => [
    result.ok ? `The wallet of ${name} answered every case as it should.` : `The wallet of ${name} FAILED ${failures}.`,
    ...checkLines(result.checks),
  ]);
  if (!result.ok) process.exitCode = 1;
}
