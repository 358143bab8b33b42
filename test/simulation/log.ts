import { readFeed } from "../../functions/features/feed/read.ts";
import { transact } from "../../functions/store/transaction.ts";
import { freeRoundEnds } from "./free-rounds.ts";
import { isRound } from "./games.ts";
import { memoryLog } from "./log-files.ts";
import { fieldsOf, publicEntries, rootsOf } from "./log-oracle.ts";
import { runJob } from "./machinery.ts";

const SIGNIFICANT_AT_TABLES = ["seeds-often-withheld", "ante-returned"];

const logs = new WeakMap();

/** What outlives the instances: the bucket, every checkpoint that was signed, and the feed reader's own store. */
function logOf(world) {
  if (!logs.has(world)) logs.set(world, { stored: new Map(), signed: [], reader: { after: undefined, items: [] } });
  return logs.get(world);
}

/** Gives an instance the bucket. A write to it may first make an empty one to the database, and so meet its faults. */
export function withLog(world, runtime) {
  const { stored, signed } = logOf(world);
  const { db } = runtime;
  const check = {
    TableName: db.tables.state,
    Key: { pk: "bucket", sk: "-" },
    ConditionExpression: "attribute_not_exists(pk)",
  };
  async function beforeWrite(key, bytes) {
    if (world.chance.odds(0.3)) await transact(db, [{ ConditionCheck: check }]);
    const changed = key.startsWith("v1/") && stored.has(key) && Buffer.compare(stored.get(key), bytes) !== 0;
    if (changed) world.violation("log", `${key} was to be written with other contents`);
  }
  runtime.log ??= memoryLog({ stored, beforeWrite, onCheckpoint: (text) => signed.push(text) });
  return runtime;
}

export const wasSigned = (world, checkpoint) => logOf(world).signed.includes(checkpoint);

/** A reader that keeps nothing but its cursor. It may die before it has stored a page, and then asks for it again. */
export async function readFeedOnce(world, { sheltered = false } = {}) {
  const { reader } = logOf(world);
  const limit = sheltered ? 1000 : world.chance.pick([1, 7, 100]);
  const read = (runtime) => readFeed(withLog(world, runtime), { after: reader.after, limit, scope: null });
  const page = await runJob(world, "feed", read, { sheltered });
  if (page?.refused) world.violation("feed", page.detail);
  if (!page?.items || (!sheltered && world.chance.odds(0.2))) return false;
  reader.items.push(...page.items);
  reader.after = page.after;
  return page.items.length > 0;
}

function isLogged(commit, commits) {
  if (/^(table|machine|game-table)#/.test(commit.stream))
    return commit.actor === "staff" || commit.events.some(({ type }) => SIGNIFICANT_AT_TABLES.includes(type));
  if (!isRound(commit)) return true;
  return commits.slice(0, commit.version).some(({ events }) => events.some(({ serverSeed }) => serverSeed));
}

function checkEntries(world, entries) {
  const indexes = new Map(entries.map((hash, index) => [hash, index]));
  if (indexes.size < entries.length) world.violation("log", "a commit was entered twice");
  for (const commits of world.journal.streams.values()) {
    let last = -1;
    for (const { stream, version, hash } of commits.filter((commit) => isLogged(commit, commits))) {
      const index = indexes.get(hash);
      if (!(index > last)) world.violation("log", `${stream}@${version} is at ${index}, and the one before at ${last}`);
      indexes.delete(hash);
      last = index;
    }
  }
  for (const [hash, index] of indexes) {
    const commit = [...world.journal.streams.values()].flat().find((each) => each.hash === hash);
    world.violation("log", `entry ${index} is no commit that should be logged: ${JSON.stringify(commit)}`);
  }
}

async function checkFeed(world) {
  const { reader } = logOf(world);
  while (await readFeedOnce(world, { sheltered: true }));
  const { items } = reader;
  Object.assign(reader, { after: undefined, items: [] });
  while (await readFeedOnce(world, { sheltered: true }));
  if (JSON.stringify(items) !== JSON.stringify(reader.items)) world.violation("feed", "a second reading differs");
  if (new Set(items.map(({ id }) => id)).size < items.length) world.violation("feed", "an item came twice");

  const told = (type) => items.filter((item) => item.type === type).map(({ data }) => data);
  const byPlayer = (rows) => rows.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b))).join("\n");
  const booked = world.journal.entries().filter(({ currency }) => currency !== "FUN");
  const [found, expected] = [
    told("ledger.entry").map(({ playerId, type, amount }) => [playerId, type, amount]),
    booked.map(({ playerId, entry, amount }) => [playerId, entry, amount]),
  ];
  if (byPlayer(found) !== byPlayer(expected)) world.violation("feed", "its ledger entries are not the accounts'");
  for (const [type, entry] of Object.entries({ "round.settled": "collect", "round.voided": "void" })) {
    const seatOf = ({ roundId, playerId }) => `${roundId} ${playerId}`;
    const free = freeRoundEnds(world).filter((end) => end.type === `free-${type.replace(".", "-")}`);
    const seats = new Set([...booked.filter((each) => each.entry === entry), ...free].map(seatOf));
    if (`${told(type).map(seatOf).sort()}` !== `${[...seats].sort()}`)
      world.violation("feed", `${type} is not once a seat`);
  }
}

/** Call it once the log has caught up. */
export async function checkLog(world) {
  const { stored, signed } = logOf(world);
  const heads = signed.map(fieldsOf);
  const entries = await publicEntries(
    (path) => stored.get(`v1/log/${path}`),
    Math.max(...heads.map(({ size }) => size)),
  );
  const rootAt = rootsOf(entries);
  for (const { origin, size, root } of heads) {
    if (origin !== heads[0].origin || root !== rootAt(size))
      world.violation("log", `the checkpoint of ${size} disagrees`);
  }
  checkEntries(world, entries);
  await checkFeed(world);
}
