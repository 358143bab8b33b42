import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { collect, scan } from "../../functions/store/database.ts";
import { wellPlatform } from "../conformance/platform.ts";
import { marshal } from "../simulation/lean-client.ts";
import { startBackend } from "../support/backend.ts";
import { everything } from "../support/callers.ts";
import { SAVED_TABLES } from "./release.ts";
import {
  casinoWallet,
  changedTable,
  finishedRounds,
  freeRounds,
  hiddenSeeds,
  houseBusiness,
  openRounds,
  pacedRound,
  packageRounds,
  returnedAnte,
  standingAnswers,
  wrongClock,
} from "./scenes.ts";

const CONFIG = {
  reportTimeZone: "Europe/Malta",
  realMoneyAdvice: true,
  sessionSeconds: 3 * 86_400,
  currencies: { JPY: {} },
};
const FIRST_DAY = "2027-03-10";

const asJson = (value) => `${JSON.stringify(value, null, 1)}\n`;

/** A table in DynamoDB's own JSON, an item to a line. */
async function dump(db, table) {
  const keyOf = ({ stream, version, pk, sk }) => `${stream ?? pk} ${sk ?? String(version).padStart(6)}`;
  const items = (await collect(scan(db, table))).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  return items.map((item) => `${JSON.stringify(marshal(item).M)}\n`).join("");
}

async function exportFiles({ staff, jobs }) {
  const { id } = await staff.post("/admin/exports", { kind: "rounds", from: FIRST_DAY, to: FIRST_DAY, format: "csv" });
  await jobs.exporter();
  const { status, files } = await staff.get(`/admin/exports/${id}`);
  if (status !== "done") throw new Error(`The export is ${status}`);
  const download = async ({ name, url }) => [`export/${name}`, Buffer.from(await (await fetch(url)).arrayBuffer())];
  return Object.fromEntries(await Promise.all(files.map(download)));
}

/** The signed log's files, which the state table's records of it would be worthless without. */
function logFiles({ folder }) {
  const entries = readdirSync(join(folder, "log"), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

/** Reads only through routes that move nothing on, so that unpaid seats stay unpaid. */
async function factsOf({ staff }, players) {
  const [wallets, rounds] = [[], {}];
  for (const { playerId, token, funds } of players) {
    wallets.push({ token, wallet: await funds() });
    const history = await everything(staff, `/admin/players/${encodeURIComponent(playerId)}/rounds`);
    for (const { playerSeat: _seat, ...round } of history) rounds[round.id] = round;
  }
  return { wallets, rounds: Object.values(rounds) };
}

async function makeFiles(backend, config, platform) {
  const { staff, jobs } = backend;
  const players = [];
  function kept(entered) {
    players.push({ ...entered, funds: async () => (await staff.get(entered.walletPath)).wallet });
    return entered;
  }
  const casino = {
    ...backend,
    platform: platform.wallet,
    async another(settings) {
      const server = await backend.another({ ...config, ...settings });
      return { ...server, player: async () => kept(await server.player()) };
    },
    player: async (terms) => kept(await backend.player(terms)),
    launch: async () => kept(await platform.launch(backend, "holdem-bonus", 100_000)),
  };
  const witness = await finishedRounds(casino);
  const evidence = await witness.player.get(`/rounds/${witness.roundId}/evidence`);
  await houseBusiness(casino);
  await freeRounds(casino);
  await changedTable(casino);
  await pacedRound(casino);
  await hiddenSeeds(casino);
  await returnedAnte(casino);
  await packageRounds(casino);
  await wrongClock(casino);
  backend.advance(25 * 3600);
  await jobs.timekeeper();
  const { createdAt: _now, ...report } = await staff.get(`/admin/reports/daily?day=${FIRST_DAY}&currency=EUR`);
  const exported = await exportFiles(backend);
  await openRounds(casino);
  await casinoWallet(casino);
  const answers = await standingAnswers(casino);
  const { publicKey } = await staff.get("/admin/exports/public-key");
  const savedAt = new Date(backend.clock.now).toISOString();
  const facts = { savedAt, config, publicKey, report, answers, ...(await factsOf(backend, players)) };
  const tables = SAVED_TABLES.map(async (table) => [`${table}.jsonl`, await dump(backend.db, table)]);
  return {
    ...Object.fromEntries(await Promise.all(tables)),
    ...exported,
    ...logFiles(backend),
    "test-keys.json": asJson(backend.keys),
    "evidence.json": asJson(evidence),
    "facts.json": asJson(facts),
  };
}

/** Plays the scenes on today's code, and returns the files of a release's folder by name. */
export async function recordScenes() {
  const platform = wellPlatform();
  const [config, start] = [{ ...CONFIG, ...platform.config }, Date.parse(`${FIRST_DAY}T12:00:00Z`)];
  const backend = await startBackend({ config, start, overrides: platform.overrides, sockets: false });
  return makeFiles(backend, config, platform).finally(backend.stop);
}
