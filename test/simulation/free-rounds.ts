// Free rounds, granted and cancelled by staff and by casinos while they are being played.
import { expiry } from "../../functions/features/free-rounds/job.ts";
import { unitsIn } from "../platforms/softswiss-books.ts";
import { exchange, isSuccess, isUnsure } from "./caller.ts";
import { signedRequest } from "./casino-side.ts";
import { unitsOf } from "./casino-wallet.ts";
import { runJob } from "./machinery.ts";

const GAME = "deuces-wild";

/** Sends the same request until it is answered, as a casino does. */
async function askAs(world, casino, path, fields) {
  const request = { method: "POST", ...signedRequest(casino, path, fields) };
  for (;;) {
    const answer = await exchange(world, {}, { name: `${casino.name} POST ${request.path}` }, request);
    if (!isUnsure(answer)) return answer;
    await world.scheduler.sleep(500);
  }
}

/** Returns what cancels the grant. */
async function grantAsCasino(world, { casino, user, currency }, { reference, count, stake, expiresAt }) {
  const [prepaid] = (await askAs(world, casino, "/freebet/prepaids/list", {})).body;
  const reward = { ...prepaid, reward_uuid: reference, user, currency, end_time: expiresAt };
  await askAs(world, casino, "/freebet/rewards/create", {
    ...reward,
    bet_count: count,
    bet_value: unitsOf(stake, currency),
  });
  return () => askAs(world, casino, "/freebet/rewards/cancel", { reward_uuid: reference });
}

async function issueAsCasino(world, { casino, user, currency }, { reference, count, stake, expiresAt }) {
  const { body } = await askAs(world, casino, "/bet/levels", { games: [GAME], currencies: [currency] });
  const { bet_level } = body.bet_levels[0].currencies[0].bet_levels.find(
    ({ amount }) => Number(unitsIn(amount)) === unitsOf(stake, currency),
  );
  const issue = { user, currency };
  casino.issues.set(reference, issue);
  const terms = { games: [GAME], freespins_quantity: count, bet_level, valid_until: expiresAt };
  const fields = { issue_id: reference, account: { id: user, currency }, ...terms };
  issue.granted = isSuccess(await askAs(world, casino, "/freespins/issue", fields));
  return async () => {
    issue.cancelled = isSuccess(await askAs(world, casino, "/freespins/cancel", { issue_id: reference }));
  };
}

async function grantAsStaff(staff, { playerId, currency }, terms) {
  const answer = await staff.post("/admin/free-rounds", { playerId, currency, game: GAME, ...terms, reason: "A gift" });
  return () =>
    isSuccess(answer) && staff.post(`/admin/free-rounds/${answer.body.grant.id}/cancel`, { reason: "No more" });
}

export const expireOnce = (world) =>
  runJob(world, "free rounds", (runtime) => expiry.run(runtime, { budgetMs: 45_000 }));

export async function runCampaigns(world, staff) {
  const { chance, scheduler } = world;
  const wallets = world.atMachines;
  let cancel;
  while (world.isOpen() && wallets.length > 0) {
    const wallet = chance.pick(wallets);
    const terms = {
      reference: chance.bytes(6).toString("hex"),
      count: chance.between(1, 3),
      stake: chance.pick([125, 500]),
      // Far enough ahead that no leap of the clock makes it a mistake.
      expiresAt: new Date(scheduler.now() + chance.pick([50, 50, 500]) * 3_600_000).toISOString(),
    };
    if (cancel && chance.odds(0.2)) await cancel();
    world.grants.set(terms.reference, { ...wallet, ...terms });
    const asCasino = wallet.casino && { hub88: grantAsCasino, softswiss: issueAsCasino }[wallet.casino.protocol];
    cancel = await (asCasino ? asCasino(world, wallet, terms) : grantAsStaff(staff, wallet, terms));
    await scheduler.sleep(chance.between(2000, 12_000));
  }
}

/** One of a player's grants, whether or not anything is left of it. */
export function drawGrantId(world, { playerId }) {
  const own = world.journal.grants.filter((event) => event.playerId === playerId);
  return own.length > 0 && world.chance.odds(0.6) ? world.chance.pick(own.slice(-2)).grant.id : undefined;
}

/** Every settlement and void of a free round for real money. */
export const freeRoundEnds = (world) =>
  world.journal.inAccounts("free-round-settled", "free-round-voided").filter(({ currency }) => currency !== "FUN");

/** By the rounds' own streams and the terms that were asked for, and not by what the accounts have counted. */
export function checkFreeRounds(world) {
  const made = world.journal.grants;
  const standing = new Map();
  for (const { id, status, commits, seats, currency } of world.journal.rounds.values()) {
    const { freeRound } = commits[0].events[0];
    if (freeRound === undefined) continue;
    world.count(`free rounds: ${status}`);
    const asked = world.grants.get(made.find(({ grant }) => grant.id === freeRound)?.grant.reference);
    const { playerId, staked } = seats.get(1);
    if (asked?.playerId !== playerId || asked.currency !== currency || asked.stake !== staked) {
      world.violation("free rounds", `${id} was played on terms that nobody granted`);
    } else if (status !== "voided") {
      standing.set(asked, (standing.get(asked) ?? 0) + 1);
    }
  }
  for (const [{ reference, count }, played] of standing)
    if (played > count) world.violation("free rounds", `${played} rounds stand of ${reference}, which gave ${count}`);
  const ended = new Set(world.journal.inAccounts("free-rounds-ended").map(({ grant }) => grant.id));
  for (const { grant } of made.filter((each) => world.grants.get(each.grant.reference)?.expired)) {
    if (!ended.has(grant.id)) world.violation("free rounds", `${grant.reference} has expired, and never ended`);
  }
  if (new Set(made.map(({ grant }) => grant.reference)).size < made.length)
    world.violation("free rounds", "a reference has granted twice");
}
