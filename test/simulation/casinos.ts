// The casinos' side of a run: their players, their bad days, and the staff who see to what is stuck.

import { workOutbox } from "../../functions/features/wallets/worker.ts";
import { exchange, isSuccess, listAll } from "./caller.ts";
import { launchRequest, platformOf, tokenIn } from "./casino-side.ts";
import { CasinoWallet, TOKEN_MARK, unitsOf } from "./casino-wallet.ts";
import { GAMES, gameOf } from "./games.ts";
import { runJob } from "./machinery.ts";
import { SoftswissWallet } from "./softswiss-wallet.ts";

const USERS = ["ann", "Zoë", "u:1", "max"];

export const drawCasinos = (chance) =>
  [
    new CasinoWallet("acme", { remembersRollbacks: chance.odds(0.5), gameOf }),
    new SoftswissWallet("bravo", { remembersRollbacks: true, gameOf }),
  ].map((casino, place) =>
    Object.assign(casino, {
      timeoutSeconds: chance.pick([2, 5]),
      source: place === 0 ? "config" : "api",
      moves: 0,
      /** When each of its wallet's addresses was stored, oldest first. */
      movedAt: new Map(),
      downUntil: 0,
      /** Calls that have left us, and that the casino has yet to book. */
      underWay: new Set(),
    }),
  );

export const platformsOf = (casinos) =>
  Object.fromEntries(
    casinos.filter(({ source }) => source === "config").map((casino) => [casino.name, platformOf(casino)]),
  );

function fund(wallet, units) {
  wallet.casino.move(wallet, units);
  wallet.funded += BigInt(units);
}

/** Both casinos have a user of the same name, who is two players. One balance is beyond what a double holds exactly. */
export function drawCasinoWallets(world) {
  const { chance } = world;
  const users = chance.shuffled(USERS).slice(0, chance.between(2, 3));
  const wallets = world.casinos.flatMap((casino) =>
    users.map((user, place) => {
      const currency = place === 1 ? "JPY" : "EUR";
      return { casino, user, playerId: `${casino.name}:${user}`, currency, funded: 0n };
    }),
  );
  for (const wallet of wallets) {
    fund(wallet, unitsOf(chance.pick([8000, 60_000, 200_000]), wallet.currency) + chance.between(0, 999));
    world.launched.set(wallet.playerId, wallet);
  }
  if (wallets[1]) fund(wallets[1], 2n ** 53n);
  return wallets;
}

export async function fetchOurKeys(world, anyone) {
  for (const casino of world.casinos.filter(({ protocol }) => protocol === "hub88"))
    casino.ourPublicKey = (await anyone.get(`/platforms/${casino.name}/public-key`)).body.publicKey;
}

/** Opens a game as the casino does. Returns our session token, or undefined if no answer came. */
export async function launch(world, { casino, user, currency }) {
  const token = casino.tokenFor?.(user) ?? TOKEN_MARK + world.chance.bytes(8).toString("hex");
  const game_code = world.chance.pick(GAMES);
  const request = launchRequest(casino, { game_code, currency, user, token });
  const answer = await exchange(
    world,
    {},
    { name: `${casino.name} POST ${request.path}` },
    { method: "POST", ...request },
  );
  if (!isSuccess(answer)) return undefined;
  casino.sessions.set(token, { user, currency, expired: false });
  const ours = tokenIn(answer.body.url ?? answer.body.launch_url);
  if (Buffer.from(ours.split(".")[1], "base64url").includes(token))
    world.violation("secrecy", `our token for ${user} holds that of ${casino.name}`);
  return ours;
}

/** What a casino does that we are not told of: it takes deposits, ends sessions and goes down. */
export async function runCasino(world, casino, wallets) {
  const { chance, scheduler } = world;
  while (world.isOpen()) {
    await scheduler.sleep(chance.between(0, 8000));
    const task = chance.weighted({ deposit: 6, endSession: 2, goDown: 4 * world.weather.casino });
    if (task === "deposit") {
      const wallet = chance.pick(wallets.filter((each) => each.casino === casino));
      fund(wallet, unitsOf(chance.between(1, 30_000), wallet.currency));
    } else if (task === "endSession") {
      const session = chance.pick([...casino.sessions.values()].filter(({ expired }) => !expired));
      if (session && !casino.tokenFor) session.expired = true;
    } else {
      world.count("faults: casino down");
      casino.downUntil = scheduler.elapsed + chance.between(3000, 30_000);
      casino.downBy = chance.pick(["request lost", "connection refused", "502 before"]);
    }
  }
}

export const workOutboxOnce = (world, casino) =>
  runJob(world, `outbox ${casino.name}`, (runtime) => workOutbox(runtime, casino.name), {
    mayCall: (called) => called === casino,
  });

export const listTransactions = (staff, { name }, status) =>
  listAll(staff, `/admin/platforms/${name}/transactions?status=${status}`);

/** A bet whose id the casino holds for something else took no money, and so has nothing to undo. */
export async function freeStuck(world, staff, casino) {
  const stuck = await listTransactions(staff, casino, "stuck");
  const voidsOfWinnings = world.journal
    .inAccounts("platform-transaction")
    .flatMap(({ id, kind, freeRounds }) => (kind === "rollback" && freeRounds?.held ? id : []));
  for (const transaction of stuck) {
    const { id } = transaction;
    if (voidsOfWinnings.includes(id)) casino.settledByHand.set(id, transaction);
    const action =
      casino.settledByHand?.has(id) || casino.transactions.get(id)?.error?.status === "DUPLICATE_TRANSACTION"
        ? "resolve"
        : "retry";
    await staff.post(`/admin/platforms/${casino.name}/transactions/${id}/${action}`, { reason: "Asked the casino" });
  }
  return stuck.length;
}
