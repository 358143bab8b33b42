import { parseCheckpoint } from "../../domain/log/checkpoint.ts";
import { knownDecimals } from "../../functions/core/currencies.ts";
import { type Reconciliation, reconcile } from "../../functions/features/audit/index.ts";
import { checkWitnessed } from "../../functions/features/log/index.ts";
import { loadIntegrity } from "../../functions/system.ts";
import { type Currencies, currenciesOf } from "../connections/currencies.ts";
import { withTables } from "../connections/tables.ts";
import { readCheckpointFile, readPolicyFile } from "../log/inputs.ts";
import type { TableOptions } from "../options.ts";
import { counted } from "../output/format.ts";
import { columns, print } from "../output/print.ts";

const PROGRESS_MS = 5000;

function report({ ok, differences, unlisted, currencies, ...read }: Reconciliation, { money }: Currencies): string[] {
  const withPlatforms = Object.values(currencies).some(({ platformIn }) => platformIn !== 0);
  const header = ["", "Deposits", "Withdrawals", "Balances", "Meters", "In play", "House"];
  if (withPlatforms) header.push("From casinos", "To casinos");
  const rows = Object.entries(currencies).map(([currency, terms]) =>
    [currency, ...Object.values(terms).map((amount) => money(amount, currency))].slice(0, header.length),
  );
  const log = read.checkpoint && parseCheckpoint(read.checkpoint);
  const rounds = counted(read.rounds, "round");
  return [
    `Read ${counted(read.commits, "commit")} in ${counted(read.streams, "stream")}, of which ${rounds}, and ${counted(read.records, "other record")}.`,
    log ? `Compared them with the log ${log.origin}, of size ${log.size}.` : "There is no log yet.",
    ...(rows.length > 0 ? ["", ...columns([header, ...rows.sort()])] : []),
    "",
    ok ? "No differences." : `${counted(differences.length + unlisted, "difference")}:`,
    ...differences.map((difference) => `  ${difference}`),
    ...(unlisted > 0 ? [`  and ${unlisted} more`] : []),
  ];
}

export async function reconcileTables(options: TableOptions & { checkpoint?: string; policy?: string }): Promise<void> {
  const kept = options.checkpoint === undefined ? undefined : await readCheckpointFile(options.checkpoint);
  const policy = options.policy === undefined ? undefined : await readPolicyFile(options.policy);
  let shownAt = performance.now();
  const progress = (streams: number): void => {
    if (performance.now() - shownAt < PROGRESS_MS) return;
    shownAt = performance.now();
    console.error(`${counted(streams, "stream")} checked so far`);
  };
  const { result, decimals } = await withTables(options, async (runtime) => {
    const found = await reconcile(runtime, await loadIntegrity(), progress, kept);
    const witnessed = policy && (await checkWitnessed(runtime, policy, found.checkpoint));
    if (witnessed?.ok === false) found.differences.push(witnessed.detail);
    return {
      result: { ...found, ok: found.differences.length === 0, witnessed },
      // A house that is too damaged to load is among the differences.
      decimals: await knownDecimals(runtime).catch(() => ({})),
    };
  });
  print(options.json, result, () => [
    ...report(result, currenciesOf(decimals)),
    ...(result.witnessed?.ok ? [`Witnesses: ${result.witnessed.detail}.`] : []),
  ]);
  if (!result.ok) process.exitCode = 1;
}
