import { isSuccess, isUnsure } from "./caller.ts";

/** Commands that succeed without an event when things already are as they ask. */
const MAY_CHANGE_NOTHING =
  /\/(placeAnte|sameBet|reveal|sitOut|sitIn|coinsOut|setLimit|exclude|enable|disable|sessions|retry|resolve|change|cancel)$/;

/** What a repeat shows as the casino last gave it, and not as it was. */
const CASINOS_WORD = /"(balance|meter|credits)":(-?\d+|null)|,"balanceAt":[^,}]+|,"unanswered":true/g;
const STILL_OWED = /,"owed":\[[^\]]*\]/g;

/** What a command's one transaction must hold, where the request alone says so. */
const MARKS = {
  deposit: ({ amount }) => ({ entry: "deposit", amount }),
  withdraw: ({ amount }) => ({ entry: "withdrawal", amount }),
  adjust: ({ amount }) => ({ entry: "adjustment", amount: Math.abs(amount) }),
  insertCoins: ({ amount }) => ({ entry: "coins-in", amount }),
  bet: ({ street, stake }) =>
    stake ? { type: "bet-placed", stake } : { type: "acted", action: "bet", street, by: "player" },
  ...Object.fromEntries(
    ["hit", "stand", "double", "split"].map((action) => [action, () => ({ type: "action-taken", action })]),
  ),
  check: ({ street }) => ({ type: "acted", action: "check", street, by: "player" }),
  fold: () => ({ type: "acted", action: "fold", by: "player" }),
  draw: () => ({ type: "hand-drawn" }),
  void: () => ({ type: "round-voided" }),
};

/** The sets of attempts that may have one effect between them: those that share a key or a reference, else each alone. */
function unitsOf(commands) {
  const units = new Map();
  for (const command of commands) {
    const { path, body, key, attempts } = command;
    for (const attempt of attempts) {
      const id = body.reference ? JSON.stringify([path, body]) : (key ?? attempt);
      units.set(id, { command, attempts: [...(units.get(id)?.attempts ?? []), attempt] });
    }
  }
  return units.values();
}

function faultOf(world, { command: { path, body, playerId }, attempts }) {
  const effects = attempts.flatMap((attempt) => attempt.effects);
  if (effects.length > 1) return `took effect ${effects.length} times`;
  const [effect] = effects;
  // A casino's wallet has no meter to fill.
  if (world.launched.has(playerId) && path.endsWith("/insertCoins")) return false;
  if (!effect)
    return attempts.some(isSuccess) && !MAY_CHANGE_NOTHING.test(path) && "was acknowledged and had no effect";
  const refusals = attempts.filter((attempt) => !isSuccess(attempt) && !isUnsure(attempt));
  if (refusals.some((attempt) => attempt.effects.length > 0)) return "was refused and took effect";
  if (refusals.some(({ elapsed, status }) => elapsed > effect.elapsed && status !== 401))
    return "had taken effect, and its repeat was refused";
  const voiding = effect.commits.find(({ events }) => events.some(({ type }) => type === "round-voided"));
  if (body.version && voiding && voiding.version !== body.version + 1) return "voided a version that was not seen";
  const mark = Object.entries(MARKS[path.split("/").at(-1)]?.(body) ?? {});
  const events = effect.commits.flatMap((commit) => commit.events);
  return !events.some((event) => mark.every(([name, value]) => event[name] === value)) && "had another effect";
}

const story = (attempts) => attempts.map(({ name, status, code = "" }) => `${name}: ${status} ${code}`).join("; ");

/** Every acknowledged command took effect exactly once, no refused one did, and no other more than once. */
export function checkCommands(world) {
  for (const unit of unitsOf(world.commands)) {
    const fault = faultOf(world, unit);
    if (fault) world.violation("exactly once", `a command ${fault}. ${story(unit.attempts)}`);
  }
  for (const { key, path, body, attempts } of world.commands) {
    // A repeated reference answers with today's wallet, and a repeated retry with the transaction as it now stands.
    if (!key || body.reference || /\/(retry|resolve)$/.test(path)) continue;
    const lasting = ({ text }) =>
      text.includes('"platform":') ? text.replace(STILL_OWED, "").replace(CASINOS_WORD, "") : text;
    if (new Set(attempts.filter(isSuccess).map(lasting)).size > 1)
      world.violation("exactly once", `one key had two answers. ${story(attempts)}`);
  }
  for (const { id, version, hash, by } of world.sightings) {
    if (world.journal.rounds.get(id)?.commits[version - 1]?.hash !== hash)
      world.violation("exactly once", `${by} showed version ${version} of ${id}, which is not in its chain`);
  }
}
