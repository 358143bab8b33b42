import { periodIn } from "./days.ts";

const inForce = ({ after: { amount, pending } }, at) => (pending && pending.at <= at ? pending.amount : amount);

function overDepositLimit(world, { limits, deposits }, { currency, at }) {
  return [...limits.values()].some((limit) => {
    if (limit.kind !== "deposit" || limit.currency !== currency) return false;
    const period = (time) => periodIn(world, limit.period, time);
    const counted = deposits.filter((each) => each.currency === currency && period(each.at) === period(at));
    return counted.reduce((sum, { amount }) => sum + amount, 0) > (inForce(limit, at) ?? Number.POSITIVE_INFINITY);
  });
}

/** Whether a limit of concern is set in another real currency, by someone who has allowed nothing of its kind in this one. */
function inClosedCurrency({ limits }, { currency, at }, concerns) {
  const real = [...limits.values()].filter((limit) => limit.currency !== "FUN" && inForce(limit, at) !== null);
  const isMatched = ({ kind, setBy }) =>
    real.some((own) => own.currency === currency && own.kind === kind && own.setBy === setBy && inForce(own, at) > 0);
  const elsewhere = real.filter((limit) => limit.currency !== currency && concerns(limit));
  return currency !== "FUN" && !elsewhere.every(isMatched);
}

function faultOf(world, seen, event) {
  const { type, currency, at } = event;
  const startsRound = type === "admitted" && event.first;
  if (type === "excluded") seen.excludedUntil = event.after.until ?? Number.POSITIVE_INFINITY;
  // Instances' clocks differ a little, so a correction can be dated just before the last round that was dated rightly.
  if (type === "time-restored") seen.lastRoundAt = Math.min(seen.lastRoundAt, at);
  if (type === "time-restored") seen.lastDeal.at = Math.min(seen.lastDeal.at, at);
  if (type === "dealt-in" && !event.misdated) {
    const last = seen.lastDeal;
    seen.lastDeal = { at, roundId: event.roundId };
    const tooSoon = last.roundId !== event.roundId && at - last.at < world.config.minRoundSeconds * 1000;
    return tooSoon && `${at - last.at} ms after the last deal`;
  }
  if (type === "limit-set") {
    const wasClosed = inClosedCurrency(seen, event, ({ kind, setBy }) => kind === event.kind && setBy === event.setBy);
    seen.limits.set([currency, event.setBy, event.kind, event.period].join(), event);
    return !event.misdated && wasClosed && inForce(event, at) > 0 && "with a limit that opens a currency at once";
  }
  // While its own clock is wrong, a server cannot know better. Everything else is dated by the true time.
  if (event.misdated || (!startsRound && event.entry !== "deposit")) return null;
  if (currency !== "FUN" && at < seen.excludedUntil) return "during an exclusion";
  // A free round counts toward no limit, so none closes a currency to it.
  if (!event.freeRound && inClosedCurrency(seen, event, ({ kind }) => (kind !== "deposit") === startsRound))
    return "in a closed currency";
  if (!startsRound) {
    seen.deposits.push(event);
    return overDepositLimit(world, seen, event) && "over a deposit limit";
  }
  const gapMs = at - seen.lastRoundAt;
  seen.lastRoundAt = at;
  return gapMs < world.config.minRoundSeconds * 1000 && `${gapMs} ms after the last round`;
}

/** Each press of Deal and each clock's deal, as the rounds tell them, is noted in the player's account at that time. */
function checkDealsNoted(world) {
  const { streams } = world.journal;
  for (const [stream, commits] of streams) {
    const players = new Map();
    for (const { at, actor, events } of commits) {
      for (const event of events) {
        if (event.type === "bet-placed" || event.type === "hand-dealt") players.set(event.seat ?? 1, event.playerId);
        const byClock = event.type === "cards-dealt" && (actor.kind ?? actor) === "system";
        const pressed = event.type === "bet-locked" || event.type === "hand-dealt" || event.package;
        for (const { seat = 1 } of byClock ? event.hands : pressed ? [event] : []) {
          const notes = streams
            .get(`account#${players.get(seat)}`)
            .filter((commit) => commit.at === at)
            .flatMap((commit) => commit.events);
          if (!notes.some(({ type, roundId }) => type === "dealt-in" && stream.endsWith(roundId)))
            world.violation("protection", `${stream} dealt to seat ${seat}, whose account does not know`);
        }
      }
    }
  }
}

/** No race gets a deposit or a round past an exclusion, a closed currency, a deposit limit or the least time between rounds. */
export function checkProtection(world) {
  if (world.config.minRoundSeconds > 0) checkDealsNoted(world);
  for (const [stream, commits] of world.journal.streams) {
    if (!stream.startsWith("account#")) continue;
    const seen = { excludedUntil: 0, lastRoundAt: 0, lastDeal: { at: 0 }, limits: new Map(), deposits: [] };
    for (const { version, at, events, misdated } of commits) {
      for (const event of events) {
        const fault = faultOf(world, seen, { ...event, at, misdated });
        if (fault) world.violation("protection", `${stream}@${version} was let in ${fault}`);
      }
    }
  }
}
