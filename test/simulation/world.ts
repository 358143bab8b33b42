import { createHash } from "node:crypto";
import { checkedConfig } from "../../functions/core/config/config.ts";
import { memoryFiles } from "./bookkeepers.ts";
import { drawCasinos, platformsOf } from "./casinos.ts";
import { chanceOf } from "./chance.ts";
import { CALM } from "./faults.ts";
import { Fleet } from "./fleet.ts";
import { gamePackages, system } from "./games.ts";
import { Journal } from "./journal.ts";
import { Scheduler } from "./scheduler.ts";
import { Secrets } from "./secrets.ts";
import { drawWitnesses } from "./witnesses.ts";

/** Shortly before a month's end, and before the clocks change in Europe and in America. */
const STARTS = ["2027-02-28T21:50:00Z", "2027-03-13T23:55:00Z", "2027-03-27T22:57:00Z", "2027-10-30T23:58:00Z"];

function drawConfig(chance, casinos, witnesses) {
  return checkedConfig(system, {
    gamePackages,
    platforms: platformsOf(casinos),
    witnesses: witnesses.map(({ url, key }) => ({ url, key })),
    currencies: { JPY: {} },
    bettingSeconds: chance.pick([5, 20]),
    actionSeconds: chance.pick([5, 20]),
    abandonSeconds: chance.pick([45, 86_400]),
    machineIdleSeconds: chance.pick([20, 900]),
    seatIdleSeconds: chance.pick([60, 600]),
    minRoundSeconds: chance.pick([0, 0, 0, 2.5]),
    realMoneyAdvice: true,
    reportTimeZone: chance.pick(["UTC", "Europe/Malta", "America/New_York", "Asia/Kolkata"]),
    significantWin: 5000,
    significantTransfer: 50_000,
  });
}

/** The alarms that may ring, each after one of these faults. Any other is a false alarm, or a real one. */
const CAUSES = {
  ClockWrong: ["clock ahead"],
  DayAmended: ["clock ahead"],
  SealBroken: ["edited state"],
  PlatformRejectsUs: ["casino repeated error"],
  PlatformTransactionStuck: ["casino repeated error", "restore", "void of sent winnings"],
  PlatformTransactionOld: ["clock leap", "clock step", "clock ahead"],
  WitnessFailing: ["clock leap", "clock step", "clock ahead"],
  LogStalled: ["clock leap", "clock step", "clock ahead"],
};

const withMessages = (_, value) => (value instanceof Error ? `${value.name}: ${value.message}` : value);

/** All that one run's actors and checks share. */
export function createWorld({ db, seed, commands, bug, onTrace, withCasinos = true, weather = bug?.weather }) {
  const chance = chanceOf(seed);
  const scheduler = new Scheduler(Date.parse(chance.pick(STARTS)));
  const secret = () => chance.bytes(24).toString("hex");
  const casinos = withCasinos ? drawCasinos(chance) : [];
  const witnesses = drawWitnesses(scheduler);
  const world = {
    db,
    seed,
    bug,
    chance,
    scheduler,
    casinos,
    witnesses,
    /** The casinos' players, by our id for them. */
    launched: new Map(),
    config: drawConfig(chance, casinos, witnesses),
    keys: { sealing: { 0: secret() }, session: { 0: secret() }, staff: secret(), exports: secret() },
    weather: CALM,
    /** What takes the place of the seed's own rates during play. */
    forcedWeather: weather,
    startedAt: scheduler.now(),
    /** Every command that was sent, with each of its attempts. */
    commands: [],
    /** Every state of a round that anyone was shown. */
    sightings: [],
    /** The free rounds that were asked for, by reference, and the wallets that can play them. */
    grants: new Map(),
    atMachines: [],
    /** Repeats that are still to be sent. */
    stragglers: [],
    /** Daily reports that said they were final, as they were read during play. */
    finalReports: [],
    files: memoryFiles(),
    counts: {},
    violations: [],
    answers: createHash("sha256"),
    isOpen: () => world.commands.length < commands,
    count(name) {
      world.counts[name] = (world.counts[name] ?? 0) + 1;
      return world.counts[name];
    },
    struck(invocation, fault) {
      invocation.struck = true;
      world.count(`faults: ${fault}`);
    },
    hasHad: (fault) => `faults: ${fault}` in world.counts,
    violation(invariant, detail) {
      world.violations.push({ invariant, detail, elapsedMs: scheduler.elapsed });
    },
    trace: (line) => onTrace?.(`${scheduler.elapsed} ${line()}`),
    logged(invocation, level, message, fields) {
      world.secrets.checkLogged(invocation, JSON.stringify([message, fields], withMessages));
      if (fields?.alarm) world.rang(invocation, fields);
      else if (fields?.error) world.failed(invocation, fields.error);
      else if (level === "error") world.violation("errors", `${invocation.name} logged ${message}`);
    },
    rang(invocation, { alarm, ...facts }) {
      world.count(`alarms: ${alarm}`);
      invocation.rang.add(alarm);
      if (!CAUSES[alarm]?.some(world.hasHad) && !bug?.rings?.includes(alarm))
        world.violation("alarms", `${invocation.name} rang ${alarm}: ${JSON.stringify(facts, withMessages)}`);
    },
    /** A fault may stop a handler, but only as the store being unavailable. */
    failed(invocation, error) {
      if (error.name !== "StoreUnavailable") world.violation("errors", `${invocation.name}: ${error.stack}`);
    },
  };
  return Object.assign(world, { journal: new Journal(world), secrets: new Secrets(world), fleet: new Fleet(world) });
}
