import { expect, it } from "vitest";
import { boxes, gameFolder } from "../packages/writing.ts";
import { button, ready, text, useCasino } from "./casino.ts";

const { write } = gameFolder();
const EUR = { maxRoundStake: 1150, coinValues: [100, 500, 2500] };
const casino = useCasino({ currencies: { EUR }, gamePackages: [write(boxes())] });

async function click(page, name) {
  await ready(page);
  await button(page, name).click();
  await ready(page);
}

it("the machine offers no bet over the cap, and deals the one that it shows", async () => {
  const player = await casino.player();
  await player.post("/deuces-wild/machine/insertCoins", { amount: 5000 });
  const page = await casino.launch(player, "deuces-wild");
  await text(page.locator(".coin-values button")).toBe("1|5");
  const presses = [
    ["5", 5],
    ["Bet One", 10],
    ["Bet One", 5],
    ["Bet Max", 10],
    ["Bet One", 5],
    ["Bet Max", 10],
  ];
  for (const [name, total] of presses) {
    await click(page, name);
    await text(page.locator(".total-bet")).toBe(`€${total}.00`);
  }
  await click(page, "Deal");
  expect((await player.funds()).inPlay).toBe(1000);
});

it("the table's limits are those that the cap leaves", async () => {
  const page = await casino.launch(await casino.player(), "holdem");
  await text(page.locator(".printed:not(.bonus-table) td")).toBe("2 – 2.30|1 – 1.50");
  await text(page.locator(".rack .rack-chip")).toBe("1");
});

it("a package's stake stops where its whole round meets the cap", async () => {
  const player = await casino.player();
  const page = await casino.launch(player);
  await page.evaluate(() => location.assign("#/game-three-boxes"));
  await page.locator(".game-page[aria-busy=false]").waitFor();
  for (let chips = 0; chips < 3; chips++) await page.locator(".rack-chip").last().click();
  await ready(page);
  await page.locator(".game-actions .primary").click();
  await expect.poll(async () => (await player.funds()).inPlay).toBe(570);
});
