import { describe, expect, it } from "vitest";
import { atRound, seedHashOf } from "../support/rounds.ts";
import { button, cards, euros, flaws, goTo, PHONE, press, ready, text, useCasino } from "./casino.ts";

const casino = useCasino();
const seat = (page, number) => page.locator(`.seat[data-seat="${number}"]`);
const prompt = (page) => text(page.getByRole("status"));

async function sit(player, table, options = {}) {
  const page = await casino.launch(player, "tables", options);
  await button(page.getByRole("listitem").filter({ hasText: table.name }), "Take a seat").click();
  await page.getByRole("heading", { level: 1, name: table.name }).waitFor();
  return page;
}

describe("a shared table", () => {
  it("seats two browsers, which see each other's turns and only the cards that are face up", async () => {
    const table = await casino.openTable({ name: "<b>Salon</b>" });
    const players = [await casino.player(), await casino.player()];
    const first = await sit(players[0], table);
    const second = await sit(players[1], table, { viewport: PHONE });
    await press(first, "a");
    await text(seat(second, 1).locator(".seat-stake")).toBe("5");
    await press(second, "3", "a");
    await text(seat(first, 2).locator(".seat-stake")).toBe("25");
    await press(first, "Enter");
    await prompt(first).toBe("Waiting for the other players.");
    await press(second, "Enter");

    await prompt(second).toBe("Seat 1 is deciding.");
    await cards(seat(second, 1)).toEqual([null, null]);
    expect(await seat(second, 1).getAttribute("aria-current")).toBe("true");
    expect(await second.getByRole("timer").getAttribute("aria-label")).toMatch(/^(600|5\d\d) seconds left$/);
    await press(second, "Enter");
    await text(second.getByRole("alert")).toBe("It is not your turn yet.");
    expect([...(await flaws(first)), ...(await flaws(second))]).toEqual([]);

    await prompt(first).toContain("to see the flop");
    await press(first, "Enter");
    const { round } = await players[0].get(`/holdem/tables/${table.id}`);
    await cards(seat(second, 1)).toEqual(round.seats[0].cards);
    await press(second, "-");
    await prompt(first).toContain("on the turn");
    await cards(seat(first, 2)).toEqual([]);
    await press(first, "-", "-");

    await prompt(second).toBe("You folded. Result: -€25.00.");
    const { lastRound } = await players[0].get(`/holdem/tables/${table.id}`);
    await cards(second.locator(".board")).toEqual(lastRound.board);
    await text(first.locator(".balance")).toBe(euros(100_000 - 1500 + lastRound.seats[0].paid));
    await button(second, "Leave table").click();
    await text(seat(first, 2).locator(".seat-plate span")).toBe("Folded");
    await first.locator("[data-bet=ante] .spot-target").click();
    await text(seat(first, 2).locator(".seat-plate span")).toBe("Free");
  });

  it("says that the clock decided", async () => {
    const table = await casino.openTable({ name: "Turbo", bettingSeconds: 1, actionSeconds: 1 });
    const page = await sit(await casino.player(), table);
    await press(page, "a");
    await prompt(page).toBe("Time ran out, so the system decided for you. You folded. Result: -€5.00.");
  });
});

const news = (page) => text(page.locator(".table-news"));

/** A player with a browser in seat 1, and one without in seat 2. */
async function withRival(name, terms = {}, options = {}) {
  const table = await casino.openTable({ name, ...terms });
  const [player, rival] = [await casino.player(), await casino.player()];
  const page = await sit(player, table, options);
  const path = `/holdem/tables/${table.id}`;
  await rival.post(`${path}/join`);
  return { table, path, player, rival, page };
}

async function rivalDeals({ path, rival }, seed = { clientSeed: "open" }) {
  const { round } = await rival.post(`${path}/placeAnte`, { ante: 200, ...seed });
  return (await rival.post(`${atRound(round)}/deal`)).round;
}

async function bothFold({ path, page, rival }) {
  await prompt(page).toContain("to see the flop");
  await press(page, "-");
  await rival.post(`${atRound((await rival.get(path)).round)}/fold`);
  await prompt(page).toContain("You folded");
}

async function fairnessOf(page) {
  await button(page, "Check the last round").click();
  return page.getByRole("dialog");
}

describe("the page's seed at a shared table", () => {
  it("stays hidden until all is fixed, is revealed with no press after a reload, and the check passes", async () => {
    const scene = await withRival("Hidden");
    const { page, path, rival } = scene;
    await press(page, "a", "Enter");
    const { round } = await rival.get(path);
    expect([round.seats[0].seedHash, round.fairness.clientSeeds]).toEqual([expect.stringMatching(/^\w{64}$/), [""]]);
    await page.reload();
    await rivalDeals(scene);
    await bothFold(scene);
    expect((await rival.get(path)).lastRound.fairness.clientSeeds).toEqual([expect.stringMatching(/^\w{32}$/), "open"]);
    await page.reload();
    const check = await fairnessOf(page);
    await text(check).toContain("The seats, bets and seeds are those that were fixed");
    expect(await check.textContent()).not.toContain("not fair");
  });

  it("is revealed though the player has gone to another game, or hidden the tab", async () => {
    const scene = await withRival("Away");
    await press(scene.page, "a", "Enter");
    await goTo(scene.page, "deuces-wild");
    await scene.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await rivalDeals(scene);
    await expect.poll(async () => (await scene.rival.get(scene.path)).round.status).toBe("playing");
  });

  /** The real server deals from the true table. Until the page has revealed, it is shown another. */
  async function misledBy(name, mislead) {
    const before = (page) =>
      page.route(/\/v1\/holdem\/(tables\/t\w+|rounds\/.+\/deal)$/, async (route) => {
        const response = await route.fetch();
        if (response.status() !== 200) return route.fulfill({ response });
        const json = await response.json();
        if (json.round?.actions.includes("reveal")) mislead(json.round);
        return route.fulfill({ response, json });
      });
    const scene = await withRival(name, {}, { before });
    await rivalDeals(scene);
    await press(scene.page, "a", "Enter");
    await bothFold(scene);
    return scene.page;
  }

  it.each([
    ["changes a seat's seed", (round) => (round.fairness.clientSeeds[1] = "shown")],
    ["adds a seat", (round) => [round.seats.pop(), round.fairness.clientSeeds.pop()]],
  ])("fails the check in plain words when a dishonest server %s after the reveal", async (name, mislead) => {
    const page = await misledBy(name, mislead);
    await news(page).toContain("This round was not fair.");
    await page.reload();
    await text(await fairnessOf(page)).toContain("This round was not fair. The server changed a seat, a bet or a seed");
  });

  it("fails the check when only the evidence is of another history", async () => {
    const page = await misledBy("Forked", (round) => (round.hash = "0".repeat(64)));
    await text(await fairnessOf(page)).toContain("This round was not fair.");
  });

  it("names a seat that withheld, and shows the table's rate", async () => {
    const scene = await withRival("Withheld");
    const { page, path, rival } = scene;
    await press(page, "a", "Enter");
    await rivalDeals(scene, { seedHash: seedHashOf("never") });
    await prompt(page).toBe("Bets are closed. The cards are coming.");
    await rival.post(`${path}/leave`);
    await prompt(page).toBe("Seat 2 withheld its seed, so the round is cancelled. Every stake goes back.");
    await text(page.locator(".balance")).toBe(euros(100_000));
    await text(page.locator(".deck-line")).toContain("Cancelled for a withheld seed: 1 of 1");
    expect(await flaws(page)).toEqual([]);
  });

  it("tells a player whose reveal was ignored", async () => {
    const before = (page) =>
      page.route(/\/reveal$/, (route) => route.fulfill({ status: 409, json: { code: "wrong-phase" } }));
    const scene = await withRival("Ignored", {}, { before });
    await rivalDeals(scene);
    await press(scene.page, "a", "Enter");
    const told = scene.page.getByRole("status").filter({ hasText: "sent its seed, but the table did not take it" });
    await told.waitFor({ timeout: 20_000 });
    await button(scene.page, "Take a seat").click();
    await text(scene.page.getByRole("alert")).toContain("You can take a seat again within two minutes.");
  });
});

describe("time to bet", () => {
  it("holds a quick deal for a newcomer, shows a clock only for time that they have, and lets them sit out", async () => {
    const scene = await withRival("Patient");
    const { page, path, rival } = scene;
    const clock = () => expect.poll(() => page.getByRole("timer").count());
    const status = async () => (await rival.get(path)).round.status;
    await rivalDeals(scene);
    await clock().toBe(1);
    await press(page, "a", "Delete");
    expect(await status()).toBe("betting");
    await clock().toBe(1);
    await button(page, "Sit out").click();
    await prompt(page).toBe("You are sitting out. The deal does not wait for you.");
    const { round } = await rival.get(path);
    await rival.post(`${atRound(round)}/fold`);
    await rival.post(`${path}/sameBet`);
    await news(page).toContain("Bets are open");
    await clock().toBe(0);
    await ready(page);
    await button(page, "I’m back").click();
    await clock().toBe(1);
  });
});

describe("what a table shows", () => {
  it("takes a newcomer's first click on Ante, though a stranger's cards lie there", async () => {
    const table = await casino.openTable({ name: "Used" });
    const scene = { path: `/holdem/tables/${table.id}`, rival: await casino.player() };
    await scene.rival.post(`${scene.path}/join`);
    await scene.rival.post(`${atRound(await rivalDeals(scene))}/fold`);
    const page = await sit(await casino.player(), table);
    await ready(page);
    await page.locator("[data-bet=ante] .spot-target").click();
    await text(seat(page, 2).locator(".seat-stake")).toBe("5");
  });

  it("shows a hand that ended while the page was away, though the table has moved on, and one seat as You", async () => {
    const scene = await withRival("Reconnect");
    const { page, path, player, rival } = scene;
    await rivalDeals(scene);
    await press(page, "a", "Enter");
    await prompt(page).toContain("to see the flop");
    const address = page.url();
    await page.goto(`${casino.server.url}/v1/games`);
    const { round } = await player.post(`${path}/leave`);
    await rival.post(`${atRound(round)}/fold`);
    await rival.post(`${atRound(await rivalDeals(scene))}/fold`);
    await player.post(`${path}/join`, { seat: 4 });
    await page.goto(address);
    await prompt(page).toBe("You folded. Result: -€5.00.");
    await text(page.locator(".seat[data-you=true] b")).toBe("You");
    expect(await seat(page, 4).getAttribute("data-you")).toBe("true");
  });

  it("offers no seat at a full table, and no bet at a closed one", async () => {
    const scene = await withRival("Pair", { seats: 2 });
    const watcher = await casino.launch(await casino.player(), "tables");
    const card = watcher.getByRole("listitem").filter({ hasText: "Pair" });
    await text(card.locator(".row")).toBe("Watch");
    await card.getByRole("link").click();
    await text(watcher.locator(".actions")).toBe("Find another table");

    await rivalDeals(scene);
    await press(scene.page, "a", "Enter");
    await bothFold(scene);
    await casino.server.staff.post(`/admin/tables/${scene.table.id}/close`, { reason: "Late" });
    await text(scene.page.locator(".actions")).toBe("Find another table");
  });
});
