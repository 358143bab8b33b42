import { unpack } from "../../functions/store/packing.ts";
import { checkDebited } from "./check-casinos.ts";
import { checkSeeds } from "./check-seeds.ts";
import { MAX_INDEX_LAG_MS } from "./faults.ts";
import { isRound } from "./games.ts";
import { checkSuspensions } from "./platform-changes.ts";

/** More than instances' clocks are off, and less than the server takes for a wrong clock. */
const MAX_AHEAD_MS = 30_000;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const ON_STAKES = [
  "bet-placed",
  "hand-dealt",
  "cards-dealt",
  "acted",
  "action-taken",
  "board-dealt",
  "round-settled",
  "hand-drawn",
];

const ENDINGS = {
  "round-settled": "settled",
  "hand-drawn": "settled",
  "round-voided": "voided",
  "round-cancelled": "cancelled",
};
const PAYMENTS = ["seat-paid", "seat-repaid"];

function commitOf(item) {
  const { commandId, actor, events } = JSON.parse(unpack(item.body));
  const hidden = JSON.parse(item.private).events ?? {};
  const [hash, prev] = [item.hash, item.prev].map((bytes) => bytes && Buffer.from(bytes).toString("hex"));
  const whole = events.map((event, index) => ({ ...event, ...hidden[index] }));
  return { stream: item.stream, version: item.version, at: item.at, commandId, actor, events: whole, hash, prev };
}

/** All that these writes store, with what is packed made readable. */
function textOf(writes) {
  const plain = ({ body, state, hash: _hash, prev: _prev, seal: _seal, ...rest }) => [
    rest,
    unpack(body),
    unpack(state),
  ];
  return JSON.stringify(writes.map((write) => (write.Item?.stream ? plain(write.Item) : write)));
}

/** Whether a transaction is the command itself, and not a clock or a payment that its invocation saw to on the way. */
function isTheCommand(commits) {
  const onlyPays = commits.find(isRound)?.events.every(({ type }) => PAYMENTS.includes(type));
  return commits.length > 0 && commits[0].actor !== "system" && !onlyPays;
}

/** What really reached the events table and on whose behalf, read with none of the product's code. */
export class Journal {
  streams = new Map();
  /** By id: `{id, status, commitment, commits, seats}`, where `seats` maps a number to `{playerId, clientSeed, staked}`. */
  rounds = new Map();
  /** Items that DynamoDB Streams has yet to deliver. */
  undelivered = [];
  /** Every id of the kind that casinos are sent which has been written to either table. */
  storedIds = new Set();
  /** The `free-rounds-granted` events, each with its player. */
  grants = [];
  #world;
  #indexedAt = new Map();
  #pockets = new Map();

  constructor(world) {
    this.#world = world;
  }

  written(input, invocation) {
    const { db, chance, scheduler, weather, secrets } = this.#world;
    const puts = input.TransactItems?.map(({ Put }) => Put) ?? [input];
    const items = puts.filter((put) => put?.TableName === db.tables.events).map(({ Item }) => Item);
    const commits = items.map((item) => ({
      ...commitOf(item),
      misdated: invocation.clockIsWrong,
      landedAt: scheduler.elapsed,
    }));
    const text = textOf(input.TransactItems?.flatMap(Object.values) ?? [input]);
    for (const id of text.match(UUID) ?? []) this.storedIds.add(id);
    checkSuspensions(this.#world, commits, invocation);
    for (const commit of commits) {
      this.#append(commit, invocation);
      const lagMs = chance.odds(2 * weather.write) ? chance.between(0, MAX_INDEX_LAG_MS) : 0;
      if (lagMs > 0) this.#indexedAt.set(`${commit.version}/${commit.stream}`, scheduler.now() + lagMs);
    }
    this.undelivered.push(...items);
    if (isTheCommand(commits)) invocation.effects?.push({ commits, elapsed: scheduler.elapsed });
    const round = commits.find(isRound);
    secrets.checkStored(invocation, text, round && this.rounds.get(round.stream.split("#")[1]), commits);
  }

  hasReachedIndex({ stream, version }) {
    return (this.#indexedAt.get(`${version}/${stream}`) ?? 0) <= this.#world.scheduler.now();
  }

  #append(commit, invocation) {
    const { stream, version } = commit;
    const commits = this.streams.get(stream) ?? [];
    const head = commits.at(-1);
    const corrects = commit.events[0].type === "clock-corrected";
    const broken = (what) => this.#world.violation("chain", `${invocation.name} ${what} ${stream}@${version}`);
    if (version <= commits.length) broken("overwrote");
    else if (version > commits.length + 1 || commit.prev !== head?.hash) broken("left a gap before");
    else if (head && commit.at < head.at && !corrects) broken("turned time back at");
    if (corrects) invocation.mustRing.add("ClockWrong");
    if (!commit.misdated && commit.at > this.#world.scheduler.now() + MAX_AHEAD_MS)
      this.#world.violation("clock", `${invocation.name} spread a wrong time to ${stream}@${version}`);
    if (commit.events.some(({ kind, freeRounds }) => kind === "rollback" && freeRounds?.held))
      this.#world.count("faults: void of sent winnings");
    commits.push(commit);
    this.streams.set(stream, commits);
    if (isRound(commit)) this.#follow(commit, commits, invocation);
    for (const event of commit.events) {
      if (event.type === "booked") this.#book(stream.slice(8), event);
      if (event.type === "free-rounds-granted") this.grants.push({ ...event, playerId: stream.slice(8) });
    }
  }

  pocketsOf(playerId, currency) {
    const name = `${currency}/${playerId}`;
    if (!this.#pockets.has(name)) this.#pockets.set(name, { balance: 0, meter: 0, inPlay: 0, house: 0, outside: 0 });
    return this.#pockets.get(name);
  }

  /** Each entry moves money between two pockets, states them rightly, and overdraws only if it is a void. */
  #book(playerId, entry) {
    const { currency, from, to, amount, after } = entry;
    const pockets = this.pocketsOf(playerId, currency);
    pockets[from] -= amount;
    pockets[to] += amount;
    const wrong = (what) =>
      this.#world.violation("money", `${playerId}'s ${currency} ${what} ${JSON.stringify(entry)}`);
    const overdrawn = pockets.meter < 0 || pockets.inPlay < 0 || (from === "balance" && pockets.balance < 0);
    if (String(after) !== String([pockets.balance, pockets.meter, pockets.inPlay])) wrong("does not add up at");
    else if (overdrawn && !(entry.entry.endsWith("void") && from === "balance")) wrong("is overdrawn by");
  }

  #follow({ stream, events }, commits, invocation) {
    const id = stream.split("#")[1];
    const round = this.rounds.get(id) ?? { id, status: "live", commits, seats: new Map() };
    this.rounds.set(id, round);
    for (const event of events) {
      const { type, seat = 1, playerId, clientSeed, seedHash } = event;
      if (event.commitment) Object.assign(round, { commitment: event.commitment, currency: event.currency });
      if (type === "bet-placed")
        round.seats.set(seat, { playerId, clientSeed, seedHash, staked: event.stake ?? event.ante + event.bonus });
      if (type === "hand-dealt")
        round.seats.set(seat, { playerId, clientSeed, staked: event.coins * event.coinValue, free: !!event.freeRound });
      if (type === "acted" && event.action === "bet") round.seats.get(seat).staked += event.amount;
      if (type === "action-taken") round.seats.get(seat).staked += event.cost;
      if (type === "betting-closed") round.closed = true;
      if (type === "bet-locked") Object.assign(round.seats.get(seat), { clientSeed, seedHash });
      if (type === "seed-revealed") round.seats.get(seat).clientSeed = clientSeed;
      if (type === "bet-removed") round.seats.delete(seat);
      if (type === "cards-dealt") round.dealt = true;
      if (type in ENDINGS) round.status = ENDINGS[type];
      checkSeeds(this.#world, round, event, events, invocation);
    }
    if (events.some(({ type }) => ON_STAKES.includes(type))) checkDebited(this.#world, round, invocation);
  }

  inAccounts(...wanted) {
    const accounts = [...this.streams].filter(([name]) => name.startsWith("account#"));
    return accounts.flatMap(([name, commits]) =>
      commits.flatMap(({ at, events }) =>
        events.filter(({ type }) => wanted.includes(type)).map((event) => ({ ...event, at, playerId: name.slice(8) })),
      ),
    );
  }

  /** Every ledger entry, with its player and time. */
  entries() {
    return this.inAccounts("booked");
  }

  /** The wallets that a launch or a grant has opened, which may have no entry. */
  opened() {
    const granted = this.grants.filter(({ currency }) => currency !== "FUN");
    return [...this.inAccounts("wallet-opened"), ...granted];
  }
}
