// Casinos that are made, moved and suspended while their players play, and the check that each change holds in time.
import { SECRET } from "../platforms/softswiss-books.ts";
import { isSuccess, staffCaller } from "./caller.ts";
import { platformOf } from "./casino-side.ts";

/** The promised 5 seconds, and what one instance's clock can differ by from one invocation to the next. */
const HOLDS_AFTER_MS = 5000 + 3000;
const reason = "Asked for by the casino";

/** With keys, a command's fate is known before the next is sent. */
const managerOf = (world) => staffCaller(world, "manager", { keyOdds: 1 });

async function command(world, casino, action, body = {}) {
  const answer = await managerOf(world).post(`/admin/platforms/${casino.name}/${action}`, { ...body, reason });
  if (!isSuccess(answer)) world.violation("errors", `${action} of ${casino.name} answered ${answer.text}`);
}

/** Each time under a further address, which the casino's earlier ones go on forwarding to. */
function moveWallet(world, casino) {
  const settings = platformOf(casino);
  const walletUrl = `${settings.walletUrl}/at-${++casino.moves}`;
  return command(world, casino, "configure", { settings: { ...settings, walletUrl } });
}

export async function addCasinos(world) {
  const added = world.casinos.filter(({ source }) => source === "api");
  for (const casino of added) await moveWallet(world, casino);
  for (const casino of world.casinos.filter(({ protocol }) => protocol === "softswiss"))
    await command(world, casino, "secret", { secret: SECRET });
  if (added.length > 0) await world.scheduler.sleep(HOLDS_AFTER_MS);
}

export async function manageCasino(world, casino) {
  const { chance, scheduler } = world;
  while (world.isOpen()) {
    await scheduler.sleep(chance.between(0, 20_000));
    if (casino.source === "api" && chance.odds(0.7)) {
      await moveWallet(world, casino);
      world.count("platforms: reconfigured");
    } else if (chance.odds(0.5)) {
      await command(world, casino, "suspend");
      await scheduler.sleep(chance.between(500, 2 * HOLDS_AFTER_MS));
      await command(world, casino, "resume");
    }
  }
}

const heldFor = (invocation, since) => since !== undefined && invocation.beganAt > since + HOLDS_AFTER_MS;

/** Call it with each transaction's commits, before the journal has them. */
export function checkSuspensions(world, commits, invocation) {
  const { scheduler, journal } = world;
  for (const { stream, events } of commits) {
    const [, id] = stream.split("#");
    const changed = stream.startsWith("platform#") && world.casinos.find(({ name }) => name === id);
    for (const { type, playerId, settings } of events) {
      if (type === "platform-configured") changed.movedAt.set(JSON.parse(settings).walletUrl, scheduler.elapsed);
      if (type === "platform-suspended") changed.suspendedAt = scheduler.elapsed;
      if (type === "platform-resumed") changed.suspendedAt = undefined;
      if (type === "platform-suspended") world.count("platforms: suspended");
      if (type !== "hand-dealt" && type !== "bet-placed") continue;
      const isIn = [...(journal.rounds.get(id)?.seats.values() ?? [])].some((seat) => seat.playerId === playerId);
      if (!isIn && heldFor(invocation, world.launched.get(playerId)?.casino.suspendedAt))
        world.violation("platforms", `${invocation.name} opened ${id} for ${playerId}, whose casino is suspended`);
    }
  }
}

export function checkAddress(world, casino, invocation, url) {
  const newest = [...casino.movedAt.keys()].findLastIndex((each) => heldFor(invocation, casino.movedAt.get(each)));
  const called = [...casino.movedAt.keys()].findIndex((each) => String(url).startsWith(`${each}/`));
  if (called < newest) world.violation("platforms", `${invocation.name} called ${url}, which ${casino.name} has left`);
}
