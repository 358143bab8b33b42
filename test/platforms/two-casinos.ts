// The casinos `acme` and `other` on one stack, with something of every kind that staff can ask about.
import { startReceiver } from "../log/receiver.ts";
import { dealDeucesWild, dealShared, playDeucesWild, playHoldem, showDownShared } from "../support/rounds.ts";
import { drawWinningHand, startCasino } from "./casino.ts";

export const REASON = { reason: "A test" };
export const rolesAt = (platform) => ["cashier", "operator", "auditor"].map((role) => `platform:${platform}:${role}`);

/** A player who has won, lost, been voided and been limited, has a round open, and has a win that is stuck. */
export async function busyPlayer(casino, platform, user) {
  const wallet = platform === "acme" ? casino.wallet : casino.otherWallet;
  const player = await casino.launch({ platform, user });
  const path = `/admin/players/${player.playerId}`;
  const { round: voided } = await playHoldem(player);
  await casino.staff.post(`/admin/rounds/${voided.id}/void`, REASON);
  await casino.work(0, platform);
  const { round } = await drawWinningHand({ wallet }, player, "RS_ERROR_USER_DISABLED");
  const open = await dealDeucesWild(player);
  await casino.staff.post(`${path}/setLimit`, { currency: "EUR", kind: "loss", period: "day", amount: 9e6, ...REASON });
  const stuck = player.transactions().findLast(({ kind }) => kind === "win").transaction_uuid;
  return { ...player, round, open, voided, stuck };
}

export async function startTwoCasinos() {
  const receivers = { acme: await startReceiver(), other: await startReceiver(), studio: await startReceiver() };
  const first = await startCasino();
  // A transfer wallet can have such an id if it is older than the platform.
  const impostor = await (await first.another({ currencies: first.settings.currencies })).player({
    playerId: "acme:impostor",
  });
  await playDeucesWild(impostor);

  const withHook = (name) => ({
    ...first.settings.platforms[name],
    webhooks: { crm: { url: `${receivers[name].url}/key-of-${name}` } },
  });
  const settings = {
    ...first.settings,
    platforms: { acme: withHook("acme"), other: withHook("other") },
    webhooks: { studio: { url: `${receivers.studio.url}/key-of-studio` } },
  };
  const casino = { ...first, ...(await first.another(settings)), settings };
  await casino.jobs.webhooks();

  const [anna, olga] = [await busyPlayer(casino, "acme", "anna"), await busyPlayer(casino, "other", "olga")];
  const { table } = await casino.staff.post("/admin/tables", { name: "For all", currency: "EUR" });
  const seated = { path: `/holdem/tables/${table.id}`, players: [olga, anna, impostor] };
  for (const player of seated.players) await player.post(`${seated.path}/join`);
  casino.otherWallet.next("win", "RS_ERROR_USER_DISABLED");
  const shared = await showDownShared(seated, await dealShared(seated));
  for (const platform of ["acme", "other"]) await casino.work(0, platform);

  return {
    ...casino,
    receivers,
    anna,
    olga,
    impostor,
    table,
    shared,
    acme: casino.staffWith(rolesAt("acme"), "ada"),
    other: casino.staffWith(rolesAt("other"), "otto"),
    async stop() {
      await first.stop();
      for (const receiver of Object.values(receivers)) receiver.stop();
    },
  };
}
