import { afterAll, beforeAll, expect, it } from "vitest";
import { drawWinningHand, loseAnswer, startCasino } from "../platforms/casino.ts";
import { dealShared, MACHINE, playDeucesWild, seatPlayers, showDownShared } from "../support/rounds.ts";
import { button, euros, flaws, PHONE, press, text, useCasino } from "./casino.ts";
import { playHoldem } from "./hands.ts";
import { act, column, find, link, tile, visit } from "./office-desk.ts";

const browser = useCasino();
let platform;
beforeAll(async () => {
  platform = await startCasino();
});
afterAll(() => platform.stop());

const down = ({ response }) => response.writeHead(503).end();

async function gameOf({ user, secret: token }, game, options) {
  const { body } = await platform.ask("/game/url", { game_code: game, currency: "EUR", user, token });
  return browser.open(platform.url + new URL(body.url).hash, options);
}

it("a win that the casino has not confirmed is owed and not paid, until it arrives", async () => {
  const player = await platform.launch();
  let round;
  do {
    platform.wallet.next("win", (call) => (call.body.amount > 0n ? down(call) : call.reply()));
    round = await playHoldem(player);
  } while (round.seats[0].paid === 0);
  const { paid } = round.seats[0];
  const before = 100_000 + player.gain();

  const page = await gameOf(player, "holdem-bonus");
  await text(page.locator(".casino-notice")).toContain(`You are still owed ${euros(paid)}.`);
  await text(page.locator(".receipt thead th").last()).toBe("Owed");
  await text(page.locator(".balance")).toBe(euros(before));
  expect(await flaws(page)).toEqual([]);
  await button(page, "History").click();
  await text(column(page, "Paid").first()).toBe(`${euros(paid)} still owed`);
  await page.locator("dialog tbody button").first().click();
  await text(tile(page, "Owed")).toBe(euros(paid));
  await text(page.getByRole("dialog")).toContain(player.transactions().at(-1).transaction_uuid);

  await platform.work(60);
  await text(page.locator(".balance")).toBe(euros(before + paid));
  await text(page.locator(".casino-notice")).toBe("");
  await text(tile(page, "Paid")).toBe(euros(paid));
});

it("a bet that is taken back is owed until the casino has it", async () => {
  const player = await platform.launch();
  await player.post("/holdem/tables/heads-up/placeAnte", { ante: 500 });
  const page = await gameOf(player, "holdem-bonus");
  platform.wallet.next("rollback", down);
  await press(page);
  await button(page, /Take back/).click();
  await text(page.locator(".casino-notice")).toContain("You are still owed €5.00.");
  await platform.work(60);
  await text(page.locator(".balance")).toBe("€1,000.00");
});

it("a player whose flop bet the wallet left unanswered is told that the ante comes back, and gets it", async () => {
  const table = await seatPlayers({ staff: platform.staff, player: () => platform.launch() }, 2, { actionSeconds: 60 });
  const [player, rival] = table.players;
  const page = await gameOf(player, "holdem-bonus");
  await press(page);
  await visit(page, `tables/${table.table.id}`);
  await dealShared(table, { ante: 1000 });
  const prompt = page.getByRole("status");
  await text(prompt).toBe("Bet €20.00 to see the flop, or fold.");
  platform.wallet.next("bet", loseAnswer);
  await press(page, "Enter");
  await text(page.getByRole("alert")).toContain("The casino did not confirm your bet, so nothing was staked.");

  platform.advance(61.5);
  const { round } = await rival.get(table.path);
  const told = "Your casino did not answer your bet, so your ante comes back.";
  await text(prompt).toBe(`${told} Seat 2 is deciding.`);
  await text(page.getByRole("alert")).toBe("");
  await showDownShared(table, round);
  await platform.work(60);
  await text(prompt).toBe(`${told} You folded. Result: €0.00.`);
  await text(page.locator(".receipt tbody").locator("th, td")).toBe("Ante|10|10");
  await text(page.locator(".balance")).toBe("€1,000.00");
  expect(player.gain()).toBe(0);
  await button(page, "Check the last round").click();
  await text(page.locator(".checks")).toContain("The payout is what the rules give");
});

it("no balance or credits are shown while the wallet does not answer", async () => {
  const player = await platform.launch();
  let isDown = true;
  const answer = (call) => {
    if (!isDown) return call.reply();
    platform.wallet.next("balance", answer);
    down(call);
  };
  platform.wallet.next("balance", answer);
  const page = await gameOf(player, "deuces-wild", { viewport: PHONE });
  await text(page.locator(".meter-figure")).toBe("1|0|–");
  await text(page.locator(".balance")).toBe("–");
  await text(page.locator(".casino-notice")).toBe("The casino has not told us your balance.");
  expect(await flaws(page)).toEqual([]);
  isDown = false;
  await expect.poll(() => page.locator(".balance").textContent(), { timeout: 15_000 }).toBe("€1,000.00");
});

it("staff see what is owed, follow it to the transaction, and read a statement that adds up", async () => {
  const player = await platform.launch();
  const { round } = await drawWinningHand(platform, player, "RS_ERROR_USER_DISABLED");
  const owed = `A win of ${euros(round.paid)} is still owed to ${player.playerId}`;
  const page = await browser.open(`${platform.url}/office/#token=${await platform.staff.token()}`);
  await page.getByRole("search").waitFor();

  await visit(page, `players/${player.playerId}`);
  await text(page.locator(".owed")).toContain(owed);
  await text(tile(page, "Balance")).toContain(`${euros(100_000 + player.gain())}Kept by acme, as last heard at 20`);
  await text(column(page, "Status").first()).toContain(`${euros(round.paid)} owed`);
  await link(page, "Statement").click();
  const staked = -player.gain();
  await text(tile(page, "From acme")).toBe(`+${euros(staked)}`);
  await text(tile(page, "To acme")).toBe(`-${euros(round.paid)}`);
  const figures = await page.locator(".tiles").last().locator("dd").allTextContents();
  const [closing, ...terms] = figures.map((figure) => Number(figure.replace(/[^\d-]/g, ""))).reverse();
  expect(terms.reduce((sum, term) => sum + term)).toBe(closing);

  await visit(page, `rounds/${round.id}`);
  await text(column(page, "Balance")).toBe("Kept by acme");
  await text(page.locator(".owed")).toContain(owed);
  expect(await flaws(page)).toEqual([]);
  await link(page, "The transaction").click();
  await act(page, "Retry…", { Reason: "The player is enabled again" }, "The win is confirmed.");
  await text(column(page, "Status")).toBe("confirmed");
  expect(await button(page, "Retry…").count()).toBe(0);
});

it("support goes from a casino's transaction id to its round, which lists its transactions", async () => {
  const [player, poor] = [await platform.launch(), await platform.launch({ balance: 0n })];
  const { round } = await playDeucesWild(player);
  await poor.tryPost(`${MACHINE}/deal`, {});
  const ids = player.transactions().map((call) => call.transaction_uuid);
  const page = await browser.open(`${platform.url}/office/#token=${await platform.staff.token()}`);
  await find(page, ids[1].toUpperCase());
  const listed = page.locator(".panel", { hasText: "Casino transactions" });
  for (const id of ids) await text(listed).toContain(id);
  expect([page.url(), await flaws(page)]).toEqual([expect.stringContaining(round.id), []]);
  await find(page, poor.transactions()[0].transaction_uuid);
  await text(column(page, "Last answer")).toBe("RS_ERROR_NOT_ENOUGH_MONEY");
});
