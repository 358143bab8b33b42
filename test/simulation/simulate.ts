import { recordSettings } from "../../functions/features/deployment/settings.ts";
import { sequencer } from "../../functions/features/log/sequencer.ts";
import { project } from "../../functions/features/reports/projector/project.ts";
import { checkAuditEnds, keepAuditing } from "./auditor.ts";
import { checkReconciles, keepBooks } from "./bookkeepers.ts";
import { playerCaller, staffCaller } from "./caller.ts";
import { drawCasinoWallets, fetchOurKeys, freeStuck, launch, runCasino, workOutboxOnce } from "./casinos.ts";
import { checkExport, checkReports, EXPORTS } from "./check-books.ts";
import { checkCommands } from "./check-commands.ts";
import { checkMoney } from "./check-money.ts";
import { checkProtection } from "./check-protection.ts";
import { closeDown } from "./close-down.ts";
import { drawWeather, MILD } from "./faults.ts";
import { checkFreeRounds, expireOnce, runCampaigns } from "./free-rounds.ts";
import { onSchedule, runClockAhead, runJob, sweepOnce, upsetClocks } from "./machinery.ts";
import { addCasinos, manageCasino } from "./platform-changes.ts";
import { playBlackjack, playDeucesWild, playHeadsUp, playShared } from "./players.ts";
import { checkVerifies, deposit, openTable, workAsCashier, workAsOperator } from "./staff.ts";
import { checkWitnessesCatchUp, keepWitnessed } from "./witnesses.ts";
import { createWorld } from "./world.ts";

const PLAYER_IDS = ["ann", "Ann", "Zoë", "=1+1", 'a,"b"', "bo b", "cy#1", "dee", "eve"];
/** An hour of simulated time for a hundred commands means that something is stuck. */
const MAX_MS_PER_COMMAND = 36_000;
function drawWallets({ chance, casinos }) {
  const [least, most] = casinos.length > 0 ? [3, 6] : [6, PLAYER_IDS.length];
  const players = chance.shuffled(PLAYER_IDS).slice(0, chance.between(least, most));
  const others = players.slice(0, 2).map((playerId) => ({ playerId, currency: chance.pick(["GBP", "FUN"]) }));
  return [...players.map((playerId) => ({ playerId, currency: "EUR" })), ...others];
}

function drawGames({ chance, bug }, casino, table) {
  if (bug?.plays && (table || bug.plays !== playShared)) return [bug.plays];
  const alone = [playDeucesWild, playHeadsUp, playBlackjack];
  const games = Array.from({ length: chance.pick([0, 1, 1, 2]) }, () => chance.pick(alone));
  if (table && (games.length === 0 || chance.odds(0.7))) games.push(playShared);
  // Held winnings have the most ways to go wrong, so such a casino's players can always play free rounds.
  if (casino?.issues && !games.includes(playDeucesWild)) games.push(playDeucesWild);
  return games;
}

/** Most wallets are in use in two tabs at once, and some twice at one machine or table. */
function openTabs(world, platform, wallets, tables) {
  const { chance } = world;
  return wallets.flatMap((wallet) => {
    const { playerId, currency, casino } = wallet;
    const table = chance.pick(tables.filter((each) => each.currency === currency));
    const games = drawGames(world, casino, table);
    if (games.includes(playDeucesWild)) world.atMachines.push(wallet);
    const signIn = async () =>
      casino ? launch(world, wallet) : (await platform.post("/admin/sessions", { playerId, currency })).body.token;
    return games.map((play) => () => play(world, playerCaller(world, playerId, signIn), table));
  });
}

const logAndProject = (runtime) => sequencer(runtime)().then(() => project(runtime));

async function playUnderFaults(world, own, launched) {
  const { chance, casinos, bug } = world;
  const platform = staffCaller(world, "platform");
  await runJob(world, "deployment", recordSettings);
  await addCasinos(world);
  await fetchOurKeys(world, platform);
  for (const wallet of own) await deposit(world, platform, wallet, chance.pick([8000, 60_000, 200_000]));
  const wallets = [...own, ...launched];
  const tables = [];
  for (const currency of ["EUR", "JPY", ...(wallets.length > 11 ? ["EUR"] : [])])
    tables.push(await openTable(world, platform, currency));
  const tabs = openTabs(world, platform, wallets, tables);
  const workers = casinos.map((casino) => () => workOutboxOnce(world, casino));
  const jobs = [() => sweepOnce(world), () => runJob(world, "projector", logAndProject), ...workers];
  world.weather = { ...drawWeather(chance), ...world.forcedWeather };
  await Promise.all([
    ...tabs.map((tab) => tab()),
    ...[1, 2].flatMap((number) => [
      workAsCashier(world, staffCaller(world, `cashier-${number}`), own),
      workAsOperator(world, staffCaller(world, `operator-${number}`), wallets, tables),
      onSchedule(world, 12_000, () => sweepOnce(world)),
      ...workers.map((worker) => onSchedule(world, 10_000, worker)),
    ]),
    ...casinos.flatMap((casino) => [
      runCasino(world, casino, launched),
      manageCasino(world, casino),
      onSchedule(world, 20_000, () => freeStuck(world, staffCaller(world, "operator-3"), casino)),
    ]),
    runCampaigns(world, staffCaller(world, "marketing")),
    onSchedule(world, 30_000, () => expireOnce(world)),
    keepBooks(world),
    keepWitnessed(world),
    !bug && keepAuditing(world),
    upsetClocks(world),
    (bug?.needsWrongClock || world.seed % 3 === 0) && runClockAhead(world, jobs),
  ]);
  await Promise.all(world.stragglers);
}

async function story(world) {
  const [own, launched] = [drawWallets(world), drawCasinoWallets(world)];
  const wallets = [...own, ...launched];
  await playUnderFaults(world, own, launched);
  await closeDown(world);
  await checkWitnessesCatchUp(world);
  const auditor = staffCaller(world, "auditor");
  checkCommands(world);
  checkProtection(world);
  checkFreeRounds(world);
  // These come first, since looking at a round pays what it still owes.
  await checkMoney(world, auditor, wallets);
  await checkReconciles(world);
  if (!world.bug) await checkAuditEnds(world);
  // Reconciling has verified every round, so a sample is enough for the route.
  for (const id of world.journal.rounds.keys()) if (world.chance.odds(0.1)) await checkVerifies(world, auditor, id);
  await checkReports(world, auditor);
  // One failed read ends an exporter's turn, so in worse weather an export is mostly restarts.
  world.weather = drawWeather(world.chance, MILD);
  for (const kind of EXPORTS.filter((_, index) => index % 2 === world.seed % 2))
    await checkExport(world, auditor, kind);
}

/**
 * One run: about `commands` commands under faults, and then the checks. It stops at the first broken invariant.
 * `bug` is one of planted-bugs.ts, and `onTrace` gets a line for every call and every answer. Unless `withCasinos` is
 * false, about half of the players play from a casino's own wallet.
 */
export function simulate(stage, options) {
  return stage.withEmptyTables(options, async (db) => {
    const world = createWorld({ ...options, db });
    const { scheduler, violations } = world;
    const givenUp = () => {
      if (scheduler.elapsed > (options.commands + 100) * MAX_MS_PER_COMMAND)
        world.violation("ending", "the run is stuck");
      return violations.length > 0;
    };
    await scheduler.run(() => story(world), givenUp).catch((error) => world.violation("errors", error.stack));
    return { commands: world.commands.length, violations, counts: world.counts, digest: world.answers.digest("hex") };
  });
}
