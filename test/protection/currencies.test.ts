import { afterAll, beforeAll, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { dealHoldem, HEADS_UP, MACHINE, showDown } from "../support/rounds.ts";

const DAY = 86_400;
let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { sessionSeconds: 30 * DAY }, sockets: false });
});
afterAll(() => backend.stop());

async function wallets() {
  const euros = await backend.player();
  const { playerId } = euros;
  return { playerId, euros, dollars: await backend.player({ playerId, currency: "USD" }) };
}
const limit = (player, kind, amount, period = "day") => player.post("/protection/setLimit", { kind, period, amount });
const ante = async (player) => verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 }));
const deposit = async ({ walletPath }) =>
  verdict(await backend.staff.tryPost(`${walletPath}/deposit`, { amount: 1, reference: "more" }));

it.each(["loss", "wager"])("closes the other real currencies to bets under a %s limit", async (kind) => {
  const { playerId, euros, dollars } = await wallets();
  await limit(euros, kind, 5000);
  const closure = { kind, setBy: "player", limitedIn: "EUR" };
  const { body } = await dollars.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 });
  expect(body).toMatchObject({ status: 422, code: "limit-reached", remaining: 0, ...closure });
  await dollars.post(`${MACHINE}/insertCoins`, { amount: 500 });
  expect(verdict(await dollars.tryPost(`${MACHINE}/deal`))).toBe("422 limit-reached");
  expect((await dollars.get("/protection")).protection.closures).toEqual([closure]);
  const playMoney = await backend.player({ playerId, currency: "FUN" });
  expect([await ante(euros), await ante(playMoney), await deposit(dollars)]).toEqual(["200", "200", "200"]);
});

it("closes them to deposits alone under a deposit limit, and not at all under a limit on play money", async () => {
  const { playerId, euros, dollars } = await wallets();
  await limit(euros, "deposit", 5000);
  await limit(await backend.player({ playerId, currency: "FUN" }), "loss", 0);
  const pounds = { walletPath: `/admin/players/${playerId}/wallets/GBP` };
  expect([await deposit(dollars), await deposit(pounds)]).toEqual(Array(2).fill("422 limit-reached"));
  expect(await ante(dollars)).toBe("200");
});

it("opens a currency 24 hours after it was given a limit of its own, whatever else is set meanwhile", async () => {
  const { euros, dollars } = await wallets();
  await limit(euros, "loss", 5000);
  const effectiveAt = new Date(backend.clock.now + 1000 * DAY).toISOString();
  expect((await limit(dollars, "loss", 6000)).protection.limits).toMatchObject([
    { amount: 0, player: { pending: { amount: 6000, effectiveAt } } },
  ]);
  expect((await limit(dollars, "loss", 90_000, "month")).protection.limits).toMatchObject([
    { amount: 0 },
    { amount: 0 },
  ]);
  backend.advance(DAY - 1);
  expect([await ante(dollars), await ante(euros)]).toEqual(["422 limit-reached", "200"]);
  backend.advance(1);
  expect(await ante(dollars)).toBe("200");
  expect((await dollars.tryPost(`${HEADS_UP}/placeAnte`, { ante: 1300 })).body.limit).toBe(6000);
});

it("lets an open round finish, and opens the currency once the lifting of the limit takes effect", async () => {
  const { euros, dollars } = await wallets();
  const round = await dealHoldem(dollars);
  await limit(euros, "loss", 5000);
  await showDown(dollars, round);
  await limit(euros, "loss", null);
  expect(await ante(dollars)).toBe("422 limit-reached");
  backend.advance(DAY);
  expect(await ante(dollars)).toBe("200");
});

it("lets no player open a currency that the operator's limit has closed", async () => {
  const { playerId, dollars } = await wallets();
  const terms = { kind: "loss", period: "day", amount: 5000, reason: "A test" };
  const byStaff = (currency) => backend.staff.post(`/admin/players/${playerId}/setLimit`, { currency, ...terms });
  await byStaff("EUR");
  await limit(dollars, "loss", 1_000_000);
  backend.advance(DAY);
  expect(await ante(dollars)).toBe("422 limit-reached");
  await byStaff("USD");
  backend.advance(DAY);
  expect(await ante(dollars)).toBe("200");
});
