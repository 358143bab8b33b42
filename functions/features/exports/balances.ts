import { pMapIterable } from "p-map";
import { account, entriesOf, walletOf } from "../../../domain/account/account.ts";
import { CASHIER_FIGURES, GAME_FIGURES, PLATFORM_FIGURES, termOf } from "../../../domain/account/terms.ts";
import { addSums, type Sums } from "../../../domain/books/totals.ts";
import type { Funds, WalletId } from "../../../domain/money.ts";
import { streamName } from "../../../domain/stream.ts";
import { registeredWallets } from "../../core/commands/registers.ts";
import type { Row } from "../../core/formats.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { Database } from "../../store/database.ts";
import { loadStream, readCommits, versionAt } from "../../store/streams.ts";
import { SHARDS } from "../../store/tables.ts";
import { isOfPlatform } from "../casinos/index.ts";
import type { ExportJob } from "./records.ts";
import { type Chunk, type Sheet, wantsCurrency } from "./sheet.ts";

const MOVEMENTS = [...CASHIER_FIGURES, ...GAME_FIGURES];
const fundsColumns = (side: string): string[] => [`${side}Balance`, `${side}Meter`, `${side}InPlay`];
const AMOUNTS = [...fundsColumns("opening"), ...MOVEMENTS, ...fundsColumns("closing"), ...PLATFORM_FIGURES];

const WALLETS_AT_ONCE = 16;
const COMMITS_PER_CHUNK = 500;

/** A wallet's place in the register. */
interface Place {
  shard: number;
  sk: string;
}

/** After the wallet at this place or, since one wallet can be too much for a turn, within it. */
interface Position extends Place {
  within?: { version: number; movements: Sums };
}

async function* walletsLeft(db: Database, job: ExportJob): AsyncGenerator<WalletId & Place> {
  const start = job.position as Position | null;
  for (let shard = start?.shard ?? 0; shard < (job.playerId === null ? SHARDS.wallets : 1); shard++) {
    const from = shard === start?.shard ? start.sk : undefined;
    const { playerId } = job;
    const wallets =
      playerId === null
        ? registeredWallets(db, shard, from)
        : Object.keys((await loadStream(db, account, playerId)).state.wallets)
            .sort()
            .filter((currency) => currency >= (from ?? ""))
            .map((currency) => ({ playerId, currency, sk: currency }));
    for await (const wallet of wallets) {
      const isLeft = wantsCurrency(job, wallet.currency) && (wallet.sk !== from || start?.within);
      if (isLeft && (await isOfPlatform(db, job.platform, wallet))) yield { ...wallet, shard };
    }
  }
}

async function endsOf(db: Database, { span }: ExportJob, wallet: WalletId & Place) {
  const stream = streamName(account, wallet.playerId);
  const asOf = async (at: number) => loadStream(db, account, wallet.playerId, await versionAt(db, stream, at));
  const closing = await asOf(span.to);
  return { ...wallet, stream, closing, opening: closing.at < span.from ? closing : await asOf(span.from - 1) };
}

/** A casino that keeps the money knows the balance, and we do not. */
function fundsFields(side: string, { balance, meter, inPlay }: Funds, platform: string | undefined): Row {
  return { [`${side}Balance`]: platform ? null : balance, [`${side}Meter`]: meter, [`${side}InPlay`]: inPlay };
}

async function* chunks({ db }: Runtime, job: ExportJob): AsyncGenerator<Chunk<Row>> {
  const start = job.position as Position | null;
  const wallets = pMapIterable(walletsLeft(db, job), (each) => endsOf(db, job, each), { concurrency: WALLETS_AT_ONCE });
  for await (const wallet of wallets) {
    const { playerId, currency, shard, sk, stream, opening, closing } = wallet;
    const progress = shard / SHARDS.wallets;
    const resumed = start?.shard === shard && start.sk === sk ? start.within : undefined;
    let movements = resumed?.movements ?? {};
    const versions = { from: (resumed?.version ?? opening.version) + 1, to: closing.version };
    for await (const commit of readCommits(db, stream, versions)) {
      const terms = entriesOf(commit).flatMap((entry) => (entry.currency === currency && termOf(entry)) || []);
      movements = addSums(movements, ...terms.map(({ figure, amount }) => ({ [figure]: amount })));
      if (commit.version % COMMITS_PER_CHUNK !== 0) continue;
      yield { rows: [], progress, position: { shard, sk, within: { version: commit.version, movements } } };
    }
    const { platform } = closing.state;
    const row = {
      playerId,
      currency,
      ...fundsFields("opening", walletOf(opening.state, currency), platform),
      ...Object.fromEntries(
        [...MOVEMENTS, ...PLATFORM_FIGURES, "freePaid"].map((figure) => [figure, movements[figure] ?? 0]),
      ),
      ...fundsFields("closing", walletOf(closing.state, currency), platform),
      platform: platform ?? null,
    };
    yield { rows: currency in closing.state.wallets ? [row] : [], progress, position: { shard, sk } };
  }
}

export const balancesSheet: Sheet = {
  columns: ["playerId", "currency", ...AMOUNTS, "platform", "freePaid"],
  chunks,
  totalsOf: (row) =>
    Object.fromEntries([...AMOUNTS, "freePaid"].map((name) => [`${row.currency}/${name}`, Number(row[name])])),
};
