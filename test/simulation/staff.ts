import { isSuccess, playerPath, walletPath } from "./caller.ts";
import { dayIn } from "./days.ts";
import { GAMES } from "./games.ts";
import { drawLimit } from "./players.ts";

const newReference = ({ chance }) => chance.bytes(6).toString("hex");

export const deposit = (world, staff, wallet, amount) =>
  staff.post(`${walletPath(wallet)}/deposit`, { amount, reference: newReference(world) });

export async function openTable({ chance }, staff, currency) {
  const terms = {
    name: "Simulated",
    currency,
    seats: chance.pick([2, 4, 6, 6]),
    waitSeconds: chance.pick([undefined, null, 3]),
  };
  for (;;) {
    const answer = await staff.post("/admin/tables", terms);
    const id = answer.body.table?.id;
    if (isSuccess(answer)) return { id, path: `/holdem/tables/${id}`, ...terms, round: null };
  }
}

export async function workAsCashier(world, staff, wallets) {
  const { chance, scheduler } = world;
  let last;
  while (world.isOpen()) {
    await scheduler.sleep(chance.between(0, 4000));
    const path = walletPath(chance.pick(wallets));
    const task = chance.weighted({ deposit: 8, withdraw: 4, empty: 0.5, closeSessions: 1, repeat: last ? 1.5 : 0 });
    if (task === "closeSessions") {
      await staff.post(`${path}/closeSessions`);
    } else if (task === "repeat") {
      await staff.post(last.path, { ...last.body, amount: last.body.amount + chance.between(0, 1) });
    } else {
      const amount = task === "empty" ? (await staff.get(path)).body.wallet.balance : chance.between(1, 60_000);
      const body = { amount: Math.max(amount, 1), reference: newReference(world) };
      last = { path: `${path}/${task === "deposit" ? task : "withdraw"}`, body };
      await staff.post(last.path, last.body);
    }
  }
}

async function switchOffAndOn(world, staff) {
  const path = `/admin/games/${world.chance.pick(GAMES)}`;
  await staff.post(`${path}/disable`, { reason: "Maintenance" });
  await world.scheduler.sleep(world.chance.between(500, 6000));
  while (!isSuccess(await staff.post(`${path}/enable`, { reason: "Done" })));
}

async function readYesterday(world, staff) {
  const day = dayIn(world, world.scheduler.now() - 86_400_000);
  const { body } = await staff.get(`/admin/reports/daily?day=${day}&currency=EUR`);
  // A day that a wrong clock closed early is amended, and has to be right only in the end.
  if (body.final && !world.hasHad("clock ahead")) world.finalReports.push(body);
}

export async function workAsOperator(world, staff, wallets, tables) {
  const { chance, scheduler, sightings } = world;
  const reason = 'Complaint, "upheld"';
  while (world.isOpen()) {
    await scheduler.sleep(chance.between(0, 5000));
    const wallet = chance.pick(wallets);
    // Mostly a round that is in play or has just ended, so that the void races its players and its payments.
    const round = chance.pick(sightings.slice(chance.odds(0.7) ? -6 : 0));
    const tasks = {
      void: () =>
        round &&
        staff.post(`/admin/rounds/${round.id}/void`, {
          reason,
          ...(round.version % 2 === 0 && { version: round.version }),
        }),
      replay: () => round && checkVerifies(world, staff, round.id),
      adjust() {
        if (wallet.casino) return undefined;
        const amount = chance.between(1, 9000) * chance.pick([1, -1]);
        return staff.post(`${walletPath(wallet)}/adjust`, { amount, reference: newReference(world), reason });
      },
      limit: () =>
        staff.post(`${playerPath(wallet)}/setLimit`, { ...drawLimit(world), currency: wallet.currency, reason }),
      exclude: () => staff.post(`${playerPath(wallet)}/exclude`, { days: 1, reason }),
      table() {
        const terms = { limits: { minAnte: chance.pick([1, 200]) }, actionSeconds: chance.pick([5, 20]), reason };
        return staff.post(`/admin/tables/${chance.pick(tables).id}/change`, terms);
      },
      report: () => readYesterday(world, staff),
      switch: () => switchOffAndOn(world, staff),
    };
    await tasks[
      chance.weighted({ void: 8, replay: 2, report: 1.5, adjust: 3, limit: 1, table: 0.5, exclude: 0.5, switch: 0.6 })
    ]();
  }
}

/** An honest round verifies at any moment, live or not. */
export async function checkVerifies(world, staff, roundId) {
  const { body } = await staff.get(`/admin/rounds/${roundId}`);
  const failed = body.verification ? body.verification.checks.filter(({ ok }) => !ok) : [body];
  if (failed.length > 0) world.violation("verification", `${roundId}: ${JSON.stringify(failed)}`);
}
