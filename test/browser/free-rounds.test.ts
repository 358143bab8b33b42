import { expect, it } from "vitest";
import { dice, gameFolder } from "../packages/writing.ts";
import { button, euros, flaws, outOfSight, PHONE, ready, text, useCasino } from "./casino.ts";
import { tile, visit } from "./office-desk.ts";

const { write } = gameFolder();
const casino = useCasino({ gamePackages: [write(dice("payout: ({ stake }) => 5 * stake"))] });
const figures = (page) => text(page.locator(".free-bar > .free-figures dd:not(:last-child > *)"));

async function press(page, name) {
  await ready(page);
  await button(page, name).click();
}

it("offers free rounds, lets them be put off, counts them down, and asks before the player's own money", async () => {
  const player = await casino.player();
  const terms = { game: "deuces-wild", count: 2, stake: 500, expiresAt: "2099-01-01T00:00:00Z" };
  const { playerId, currency } = player;
  await casino.server.staff.post("/admin/free-rounds", {
    playerId,
    currency,
    ...terms,
    reference: "a",
    reason: "Welcome",
  });
  const page = await casino.launch(player, "deuces-wild");
  const dialog = page.getByRole("dialog");
  await text(dialog).toContain("2099");
  await button(dialog, "Later").click();
  await press(page, "Play free rounds");
  await figures(page).toBe("2|€5.00|€0.00");

  await page.setViewportSize(PHONE);
  await press(page, /^Deal/);
  await figures(page).toBe("1|€5.00|€0.00");
  await page.reload();
  await figures(page).toBe("1|€5.00|€0.00");
  expect([await outOfSight(page.locator(".deck button")), await flaws(page)]).toEqual([[], []]);
  for (const name of ["Draw", /^Deal/, "Draw"]) await press(page, name);
  await text(dialog).toContain("Your free rounds are over");
  const rounds = (await player.get("/rounds")).items;
  const won = rounds[0].paid + rounds[1].paid;
  await text(dialog).toContain(`They won ${euros(won)}. The next round stakes your own money.`);
  await button(dialog, "Not now").click();
  await ready(page);
  expect(await button(page, /^Deal/).getAttribute("aria-disabled")).toBe("true");
  await press(page, "Play with my own money");
  await button(dialog, "Play with my own money").click();
  await page.locator(".free-bar").waitFor({ state: "detached" });
  expect(await player.funds()).toEqual({ balance: 100_000, meter: won, inPlay: 0 });
});

it("offers them in a package's game, where a late tap does not choose the player's own money", async () => {
  const player = await casino.player();
  await casino.server.staff.post("/admin/free-rounds", {
    ...{ playerId: player.playerId, currency: "EUR", game: "dice", count: 1, stake: 300 },
    ...{ expiresAt: "2099-01-01T00:00:00Z", reference: "a", reason: "Welcome" },
  });
  const page = await casino.launch(player);
  await page.evaluate(() => location.assign("#/game-dice"));
  const dialog = page.getByRole("dialog");
  await button(dialog, "Play free rounds").click();
  await ready(page);
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const ownMoney = document.querySelector<HTMLElement>("dialog .primary");
      if (!ownMoney) return;
      observer.disconnect();
      ownMoney.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await page.locator(".game-actions .primary").click();
  await figures(page).toBe("0|€3.00|€15.00");
  await ready(page);
  await text(dialog).toContain("They won €15.00.");
  expect((await player.funds()).balance).toBe(101_500);

  await button(dialog, "Not now").click();
  await button(page, "Check the last round").click();
  await text(tile(page, "Funds before")).toBe("€1,000.00");
  await text(tile(page, "Funds after")).toBe("€1,015.00");
  expect(await tile(page, "Other money in or out").count()).toBe(0);
});

it("lets staff grant and cancel them in the back office", async () => {
  const player = await casino.player();
  const page = await casino.office();
  await page.getByRole("main").waitFor();
  await page.evaluate((hash) => location.assign(hash), `#/players/${player.playerId}`);
  await button(page, "Free rounds…").click();
  const fields = {
    Rounds: "20",
    "Stake of each": "1.25",
    Expires: "2099-01-01T10:00",
    Reference: "a",
    Reason: "Welcome",
  };
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(new RegExp(`^${label}`)).fill(value);
  await button(dialog, "Grant").click();
  await page.getByText("20 of 20").waitFor();
  expect((await player.get("/free-rounds")).items).toMatchObject([
    { stake: 125, expiresAt: "2099-01-01T10:00:00.000Z" },
  ]);
  await button(page, "Cancel…").click();
  await dialog.getByLabel(/^Reason/).fill("A mistake");
  await button(dialog, "Take them away").click();
  await page.getByText("20 of 20").waitFor({ state: "detached" });
  expect((await player.get("/free-rounds")).items).toEqual([]);
  await visit(page, `events?playerId=${player.playerId}`);
  await text(page.locator("tbody")).toContain("count: 20 · stake: €1.25");
});

it("shows staff a casino's stakes for a package's game as money", async () => {
  const currencies = { EUR: { gameStakes: { dice: { min: 100, max: 2000 } } } };
  const settings = { protocol: "softswiss", casinoId: "1", walletUrl: `${casino.server.url}/wallet`, currencies };
  await casino.server.staff.post("/admin/platforms/acme/configure", { settings, reason: "Signed" });
  const page = await casino.office();
  await page.getByRole("search").waitFor();
  await visit(page, "casinos/acme?view=history");
  await text(page.locator("tbody")).toContain("EUR game stakes dice max: €20.00");
});
