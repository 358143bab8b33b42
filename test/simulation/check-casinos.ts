// What is promised to a casino that keeps its players' money.
import { unitsOf } from "./casino-wallet.ts";

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
const unitsIn = (transactions) => sum(transactions.map(({ body }) => body.amount));

export function checkCall(world, casino, invocation, type, body, asked) {
  const call = `${invocation.name}: the ${type} ${body.transaction_uuid ?? "call"} to ${casino.name}`;
  const fault = casino.sent(type, body);
  if (fault) world.violation("protocol", `${call} ${fault}: ${JSON.stringify(body)}`);
  if (asked.transaction_uuid && !world.journal.storedIds.has(asked.transaction_uuid))
    world.violation("stored first", `${call} was sent before it was stored`);
  if (world.restoring && type !== "balance") world.violation("restore", `${call} was sent unasked after a restore`);
  const isOwn = invocation.playerId ? invocation.playerId === body.supplier_user : invocation.mayCall?.(casino);
  if (!isOwn) world.violation("isolation", `${call} makes others wait for it`);
}

/** Runs as a round's commit lands: the casino must have confirmed every stake that the round now holds. */
export function checkDebited(world, round, invocation) {
  for (const { playerId, staked, free } of round.seats.values()) {
    const { casino, user } = world.launched.get(playerId) ?? {};
    if (!casino || free) continue;
    const confirmed = unitsIn(
      casino.standing("bet", round.id, user).filter((bet) => bet.confirmed && !bet.rollbackSent),
    );
    if (confirmed < unitsOf(staked, round.currency))
      world.violation(
        "debit first",
        `${invocation.name} plays ${round.id} on ${staked} of ${playerId}, and ${casino.name} has confirmed ${confirmed} units`,
      );
  }
}

/** A command that settled its sender's round, and met no fault, answers only once the win is in the casino's books. */
export function checkCredited(world, attempt, { round }) {
  const { casino, user } = world.launched.get(attempt.playerId) ?? {};
  const commits = attempt.effects?.flatMap((effect) => effect.commits) ?? [];
  const isOwnResult = ({ stream, events }) =>
    stream === `account#${attempt.playerId}` && events.some(({ entry }) => entry === "collect");
  if (!casino || attempt.struck || round?.status !== "settled" || !commits.some(isOwnResult)) return;
  const wins = [...casino.transactions.values()].filter(({ type, body }) => type === "win" && body.round === round.id);
  world.count("wins due before the answer");
  if (!wins.some(({ body, booked }) => body.user === user && booked))
    world.violation("credit", `${attempt.name} answered before ${casino.name} had the win of ${round.id}`);
}

/** The `reference` of the grant that a round was played on, if it was free. */
function referenceOf({ journal }, roundId) {
  const round = journal.rounds.get(roundId);
  const { freeRound } = round?.commits[0].events[0] ?? {};
  return freeRound && journal.grants.find(({ grant }) => grant.id === freeRound).grant.reference;
}

/** Takes a SOFTSWISS player's free rounds out of `results`, and checks that each issue was credited what they won. */
function checkIssues(world, { casino, user, playerId, currency }, results) {
  for (const [reference, issue] of [...casino.issues].filter(([, each]) => each.user === user)) {
    const isOwn = (roundId) => referenceOf(world, roundId) === reference;
    const played = [...results].filter(([id]) => isOwn(id));
    for (const [id] of played) results.delete(id);
    const takenBack = [...casino.settledByHand.values()].filter(({ roundId }) => isOwn(roundId));
    const won = unitsOf(
      sum([...played.map(([, { paid }]) => paid), ...takenBack.map(({ amount }) => amount)]),
      currency,
    );
    const { count, expired } = world.grants.get(reference);
    const isOver = played.length === count || (expired && issue.granted);
    const isDue = !issue.cancelled && (issue.credited !== undefined || isOver);
    if (issue.credited !== (isDue ? won : undefined))
      world.violation("casino", `${playerId} was credited ${issue.credited} for ${reference}, which won ${won}`);
    if (isDue) world.count("issues credited");
  }
}

/** Once nothing is pending. `results` has each settled round's stake and win, by the rules and the seeds. */
export function checkCasinoBooks(world, wallet, results) {
  const { casino, user, playerId, currency, funded } = wallet;
  if (casino.issues) checkIssues(world, wallet, results);
  const sent = [...casino.transactions.values()].filter(({ body }) => body.user === user);
  for (const id of new Set([...results.keys(), ...sent.map(({ body }) => body.round)])) {
    const { staked = 0, paid = 0 } = results.get(id) ?? {};
    const wins = casino.standing("win", id, user);
    const found = [unitsIn(casino.standing("bet", id, user)), unitsIn(wins), wins.length];
    const expected = [unitsOf(staked, currency), unitsOf(paid, currency), results.has(id) ? 1 : 0];
    if (String(found) !== String(expected))
      world.violation(
        "casino",
        `${playerId} in ${id} has [bet, won, wins] of [${found}] at the casino, not [${expected}]`,
      );
  }
  const ours = world.journal.entries().filter((entry) => entry.playerId === playerId);
  const total = (type) => sum(ours.filter(({ entry }) => entry === type).map(({ amount }) => amount));
  const moved = unitsOf(total("platform-out") - total("platform-in"), currency);
  const byHand = [...(casino.settledByHand?.values() ?? [])].filter((each) => each.playerId === playerId);
  const theirs = casino.balanceOf(wallet) - funded - BigInt(unitsOf(sum(byHand.map(({ amount }) => amount)), currency));
  if (theirs !== BigInt(moved))
    world.violation("casino", `${casino.name} has moved ${theirs} units for ${playerId}, and our ledger says ${moved}`);
  world.count("casino wallets that agree");
}
