import { describe, expect, it } from "vitest";
import { button, flaws, press, text, useCasino } from "./casino.ts";

const casino = useCasino();
const limits = async (player) => (await player.get("/protection")).protection.limits;

describe("player protection", () => {
  it("sets a limit, names it when it refuses a round, and lifts it only later", async () => {
    const player = await casino.player();
    const page = await casino.launch(player);
    await button(page, "Limits").click();
    await page.getByLabel("Limit on").selectOption("wager");
    await page.getByLabel("Amount").fill("1,000");
    await button(page, "Set limit").click();
    await text(page.getByRole("alert")).toContain("without thousands separators");
    expect(await limits(player)).toEqual([]);

    await page.getByLabel("Amount").fill("19,99");
    await page.keyboard.press("Enter");
    await text(page.locator(".limit-list b")).toBe("Stakes: €19.99 per day");
    await button(page, "Lift").click();
    await text(page.locator(".limit-list")).toContain("Ends on");
    expect(await limits(player)).toMatchObject([
      { kind: "wager", amount: 1999, player: { pending: { amount: null } } },
    ]);

    await button(page, "Close").click();
    await press(page, "a");
    await text(page.getByRole("alert")).toMatch(
      /^This round could pass one of your limits\. Stakes per day: €19\.99 left until \w+/,
    );
  });

  it("excludes only after the player has agreed", async () => {
    const player = await casino.player();
    const page = await casino.launch(player);
    await button(page, "Limits").click();
    await page.getByLabel("Length").selectOption({ label: "For good" });
    await button(page, "Exclude me").click();
    await page.getByLabel("Length").selectOption({ label: "7 days" });
    await page.getByRole("checkbox").check();
    await button(page, "Exclude me").click();
    await text(page.getByRole("alert")).toContain("You are excluded from play. This lasts until");
    const { until } = (await player.get("/protection")).protection.exclusion;
    expect(Math.round((Date.parse(until) - Date.now()) / 86_400_000)).toBe(7);
    await button(page, "Close").click();
    await press(page, "a");
    await text(page.getByRole("alert")).toContain("You are excluded from play.");
  });

  it("holds the reality check back until the hand has ended, and Enter does not dismiss it", async () => {
    const page = await casino.launch(await casino.player(), undefined, { before: (blank) => blank.clock.install() });
    await press(page, "a", "Enter");
    await page.clock.fastForward("01:01:00");
    await button(page, "Fold").click();

    const dialog = page.getByRole("dialog", { name: "Reality check" });
    await text(dialog.locator("dd").nth(1)).toBe("1");
    await text(dialog.locator("dd").nth(2)).toBe("-€5.00");
    await page.keyboard.press("Enter");
    expect(await flaws(page)).toEqual([]);
    await button(dialog, "Stop playing").click();
    await text(page.getByRole("heading")).toBe("You have stopped playing. You can close this page.");
  });

  it("reminds a player of the time and the losses of an earlier launch, and once for all tabs", async () => {
    const player = await casino.player();
    const first = await casino.launch(player);
    await press(first, "a", "Enter");
    await button(first, "Fold").click();
    await button(first, "Fold").waitFor({ state: "hidden" });
    const again = await casino.player({ playerId: player.playerId, balance: 0 });
    const page = await casino.launch(again, undefined, { before: (blank) => blank.clock.install() });
    await page.clock.fastForward("01:01:00");
    const dialog = page.getByRole("dialog", { name: "Reality check" });
    await text(dialog.locator("dd").nth(2)).toBe("-€5.00");
    await page.clock.fastForward(1000);
    await button(dialog, "Keep playing").click();
    await expect
      .poll(() => page.evaluate(() => Object.keys(localStorage)))
      .toContain(`croupier.reminded-at.${player.playerId}`);
  });
});
