import { setTimeout } from "node:timers/promises";
import type { Commit } from "../domain/commit.ts";
import { BUILT_IN_GAMES } from "../domain/games/built-in.ts";
import { archiveFiles } from "../functions/features/archive/archive.ts";
import { sequencer } from "../functions/features/log/sequencer.ts";
import { project } from "../functions/features/reports/projector/project.ts";
import { type CommitItem, toCommit } from "../functions/store/commit-item.ts";
import type { Item } from "../functions/store/database.ts";
import { TIME_INDEX } from "../functions/store/tables.ts";
import type { Write } from "../functions/store/transaction.ts";
import { startCasino } from "../test/platforms/casino.ts";
import { key } from "../test/support/callers.ts";
import { atRound, MACHINE, playHoldem, seatPlayers } from "../test/support/rounds.ts";
import { itemSize, usageOf } from "../test/support/usage.ts";
import { type Browser, inTurn, openBrowser, type Traffic } from "./browsers.ts";
import { report } from "./measure.ts";
import { PRICE, RENT } from "./prices.ts";

type Backend = Awaited<ReturnType<typeof startCasino>>;
type Player = Pick<Awaited<ReturnType<Backend["player"]>>, "get" | "post">;
type Usage = Awaited<ReturnType<typeof usageOf>>;

interface Venue {
  playRound(): Promise<unknown>;
  /** For a venue whose players watch it. The pusher's work is then counted with the play. Answers how to stop. */
  watch?(): Promise<() => void>;
}

/** Seats its players, each wrapped by `counted` or adding to `traffic` itself. */
type Scenario = (backend: Backend, counted: <P extends Player>(player: P) => P, traffic: Traffic) => Promise<Venue>;

/** Each plays one round, so that a batch of the log shares no more than it would on a real floor. */
const VENUES = 20;
const LAST_PUSH_MS = 250;
const RICH = { balance: 100_000_000 };
const SEED = "0".repeat(32);

/** Assumptions, since nothing has been timed on AWS: a request's own time, and a casino's to answer. */
const SECONDS = { request: 0.04, casinoCall: 0.1 };
const PLAY_GB = 1769 / 1024;
/** What DynamoDB bills for each stored item and index entry, on top of its size. */
const OVERHEAD_BYTES = 100;

async function machine(player: Player): Promise<Venue> {
  await player.post(`${MACHINE}/insertCoins`, { amount: 10_000 });
  return {
    async playRound() {
      const { round } = await player.post(`${MACHINE}/deal`, { coins: 5, coinValue: 100, clientSeed: SEED });
      await player.post(`${atRound(round)}/draw`, { positions: [0, 1] });
    },
  };
}

const BET = { ante: 1000, bonus: 100, clientSeed: SEED };
const headsUp = (player: Player): Venue => ({ playRound: () => playHoldem(player, BET) });

const SCENARIOS: Record<string, Scenario> = {
  "Deuces Wild": async (backend, counted) => machine(counted(await backend.player(RICH))),
  "Deuces Wild, casino": async (backend, counted) => machine(counted(await backend.launch())),
  "Heads-up": async (backend, counted) => headsUp(counted(await backend.player(RICH))),
  "Heads-up, casino": async (backend, counted) => headsUp(counted(await backend.launch())),
  "Six seats": async (backend, _counted, traffic) => {
    const { table, players } = await seatPlayers(backend, 6, {}, RICH);
    let seats: Browser[] = [];
    return {
      async playRound() {
        await inTurn(seats, (holdem, seen) => holdem.placeAnte(seen, { ante: BET.ante, bonus: BET.bonus }));
        for (const move of ["deal", "bet", "check", "check"] as const)
          await inTurn(seats, (holdem, seen) => holdem[move](seen));
        // The push of the other seats' payment may still be on its way.
        await setTimeout(LAST_PUSH_MS);
      },
      async watch() {
        seats = await Promise.all(players.map(({ token }) => openBrowser(backend.url, token, table.id, traffic)));
        return () => {
          for (const seat of seats) seat.stop();
        };
      },
    };
  },
};

const putsOf = ({ input }: Usage["calls"][number]): Item[] =>
  (input.TransactItems ?? [{ Put: input }]).flatMap(({ Put }: Write) => Put?.Item ?? []);
const commitsIn = (items: Item[]): Commit[] =>
  items.filter(({ stream, hash, pk }) => stream && hash && !pk).map((item) => toCommit(item as unknown as CommitItem));
const isIndexed = (item: Item): boolean => item.stream !== undefined && TIME_INDEX.partitionKey.name in item;
const isOfGame = ({ stream }: Commit): boolean =>
  Boolean(BUILT_IN_GAMES.ofStream(stream, "venue") ?? BUILT_IN_GAMES.ofStream(stream, "round"));
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** What stays for good: receipts expire, tasks and the outbox are consumed, and an item is one however often it is put. */
function keptBytes(items: Item[]): number {
  const lasting = items.filter(
    ({ expires, pk }) => expires === undefined && !/^(agenda|outbox|balance)#/.test(String(pk)),
  );
  const kept = [
    ...new Map(lasting.map((item) => [`${item.pk ?? item.stream} ${item.sk ?? item.version}`, item])).values(),
  ];
  const indexEntries = kept.filter(isIndexed).map(({ state: _cache, ...entry }) => entry);
  return sum([...kept, ...indexEntries].map((item) => itemSize(item) + OVERHEAD_BYTES));
}

/** Each figure is for one round. */
async function measure(scenario: Scenario): Promise<Record<string, number>> {
  const backend = await startCasino();
  const { db, runtime, wallet } = backend;
  runtime.db.unmetered = false;
  const traffic: Traffic = { commands: 0, reads: 0, messages: 0 };
  const counted = <P extends Player>(player: P): P => ({
    ...player,
    post(path: string, body?: object) {
      traffic.commands++;
      return player.post(path, body, key());
    },
  });
  const sequence = sequencer(runtime);
  async function follow(): Promise<void> {
    for (const seconds of [5, runtime.config.finalAfterSeconds + 60]) {
      backend.advance(seconds);
      await sequence();
      await project(runtime);
    }
  }
  try {
    const venues: Venue[] = [];
    while (venues.length < VENUES) venues.push(await scenario(backend, counted, traffic));
    /** A venue is watched only for its own round, so that its watchers' checks do not grow with the others' time. */
    async function playAll() {
      const played = [];
      for (const { playRound, watch } of venues) {
        const stop = await watch?.();
        Object.assign(traffic, { commands: 0, reads: 0, messages: 0 });
        played.push({ ...(await usageOf(db, playRound)), ...traffic });
        stop?.();
      }
      return played;
    }
    // The first round opens each table or machine.
    await playAll();
    await sequence();
    await project(runtime);
    backend.advance(5);
    wallet.calls.length = 0;
    const played = await playAll();
    const books = await usageOf(db, follow);

    const each = (total: number): number => total / VENUES;
    const mean = (figure: keyof Traffic | "readUnits" | "writeUnits"): number =>
      each(sum(played.map((round) => round[figure])));
    const calls = played.flatMap((round) => round.calls);
    const items = [...calls, ...books.calls].flatMap(putsOf);
    const changes = each(calls.filter((call) => commitsIn(putsOf(call)).some(isOfGame)).length);
    // On AWS the pusher looks for watchers of every change. The local one does so only while a socket is open.
    const lookups = venues[0].watch ? 0 : changes;
    return {
      requests: mean("commands"),
      rereads: mean("reads"),
      messages: mean("messages"),
      casinoCalls: each(wallet.calls.length),
      playWrites: mean("writeUnits"),
      booksWrites: each(books.writeUnits),
      reads: mean("readUnits") + each(books.readUnits) + lookups,
      logEntries: each(calls.flatMap(putsOf).filter(isIndexed).length),
      tableKb: each(keptBytes(items)) / 1024,
      archiveKb: each(sum(archiveFiles(commitsIn(items)).map(({ body }) => body.length))) / 1024,
    };
  } finally {
    await backend.stop();
  }
}

function price(round: Record<string, number>): Record<string, number> {
  const { requests, rereads, messages, casinoCalls, playWrites, booksWrites, reads, tableKb, archiveKb } = round;
  const dynamo = (playWrites + booksWrites) * PRICE.writeUnits + reads * PRICE.readUnits;
  const seconds = (requests + rereads) * SECONDS.request + casinoCalls * SECONDS.casinoCall;
  const serving =
    (requests + rereads) * (PRICE.cloudFront + PRICE.gateway + PRICE.invocations) +
    seconds * PLAY_GB * PRICE.gbSeconds +
    messages * PRICE.messages;
  const gigabytes = (kb: number): number => (kb * 1e6) / 2 ** 20;
  return {
    "Commands a round": requests,
    "Socket messages a round": messages,
    "Reads by watchers a round": rereads,
    "Calls to the casino a round": casinoCalls,
    "Log entries a round": round.logEntries,
    "Write units a round, play": playWrites,
    "Write units a round, log and books": booksWrites,
    "Read units a round": reads,
    "KB a round in the tables": tableKb,
    "KB a round in the archive": archiveKb,
    "$ a million, DynamoDB requests": dynamo,
    "$ a million, CloudFront, gateways, Lambda": serving,
    "$ a million, in all": dynamo + serving,
    "$ a month to keep a million": gigabytes(tableKb) * (RENT.table + RENT.recovery) + gigabytes(archiveKb) * RENT.s3,
  };
}

export async function run(): Promise<void> {
  console.log(`The cost of a million rounds, from ${VENUES} of each kind with an Idempotency-Key on every command`);
  const rows: Record<string, Record<string, number>> = {};
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    for (const [label, value] of Object.entries(price(await measure(scenario))))
      rows[label] = { ...rows[label], [name]: Number(value.toFixed(1)) };
  }
  console.table(rows);
  report("read units of a six-seat round", rows["Read units a round"]["Six seats"], { atMost: 200 });
  report("$ a million six-seat rounds", rows["$ a million, in all"]["Six seats"], { atMost: 600 });
}
