import { describe, expect, it } from "vitest";
import { button, cards, drag, euros, press, ready, tabTo, text, useCasino } from "./casino.ts";
import { dealUntil, machine } from "./hands.ts";

const casino = useCasino();
const meters = (page) => text(page.locator(".meter-figure"));
const held = (page) => text(page.locator(".held-mark"));
const hand = (page) => cards(page.locator(".screen-cards"));

describe("Deuces Wild", () => {
  it("plays by mouse", async () => {
    const player = await casino.player();
    const page = await casino.launch(player, "deuces-wild");
    await button(page, "Insert €10.00").click();
    await meters(page).toBe("1|0|40");
    await drag(page, button(page, "Insert €5.00"), page.locator(".slot-mouth"));
    await button(page, "1").click();
    await button(page, "Bet One").dblclick();
    await meters(page).toBe("3|0|15");
    await text(page.locator(".pay-table thead [data-lit=true]")).toBe("3");
    await button(page, "Bet Max").click();
    await button(page, "Deal").dblclick();
    await meters(page).toBe("5|0|10");

    await button(page, "Hold 1").click();
    await button(page, "Hold 2").click();
    await page.locator(".screen-card button").nth(4).click();
    await button(page, "Release 2").click();
    await held(page).toBe("Held||||Held");
    await button(page, "Draw").click();
    await ready(page);
    const { lastRound } = await machine(player);
    expect(lastRound).toMatchObject({ held: [0, 4], staked: 500, status: "settled" });
    await hand(page).toEqual(lastRound.cards);
    await meters(page).toBe(`5|${lastRound.paid / 100}|${10 + lastRound.paid / 100}`);
    await button(page, "Coins Out").click();
    await text(page.locator(".balance")).toBe(euros(99_500 + lastRound.paid));
  });

  it("plays by keys, and keeps the hand and its holds over a reload", async () => {
    const player = await casino.player();
    const page = await casino.launch(player, "deuces-wild");
    await press(page, "Enter");
    await text(page.getByRole("alert")).toBe("The meter does not cover this bet. Insert chips, or bet less.");
    await tabTo(page, button(page, "Insert €25.00"));
    await press(page, "Space", "m");
    await tabTo(page, button(page, "Deal"));
    await press(page, "Enter", "1", "3", "4", "3");
    await expect
      .poll(async () => (await machine(player)).round.decisions.filter(({ action }) => action === "hold").length)
      .toBe(4);
    const { round } = await machine(player);

    await page.reload();
    await hand(page).toEqual(round.dealt);
    await held(page).toBe("Held|||Held|");
    await press(page, "Enter");
    expect((await machine(player)).lastRound).toMatchObject({ id: round.id, held: [0, 3], staked: 125 });
  });

  it("marks wild cards, hints at the best hold, and lights the winning row", async () => {
    const player = await casino.player({ currency: "FUN" });
    await player.post("/deuces-wild/machine/insertCoins", { amount: 20_000 });
    const round = await dealUntil(
      async () => (await player.post("/deuces-wild/machine/deal")).round,
      ({ dealt, category }) => category === "three-of-a-kind" && dealt.some((card) => card[0] === "2"),
      ({ id }) => player.post(`/deuces-wild/rounds/${id}/draw`),
    );
    const page = await casino.launch(player, "deuces-wild");
    const deuces = round.dealt.filter((card) => card[0] === "2");
    expect(await page.getByRole("img", { name: /^Two of \w+, Wild$/ }).count()).toBe(deuces.length);
    await press(page, "h");
    const [best] = (await player.get(`/rounds/${round.id}/advice`)).choices;
    await cards(page.locator("[data-suggested=true]")).toEqual(best.positions.map((at) => round.dealt[at]));
    await press(page, "1", "2", "3", "4", "5", "Enter");
    await text(page.locator(".pay-table tr[aria-current=true] th")).toBe("Three of a kind");
    await text(page.getByRole("status")).toBe("Three of a kind pays FUN 0.25.");
  });

  it.each([
    ["for another game", (page) => page.getByRole("link", { name: "Hold’em" }).click()],
    ["for another page", (page) => page.goto("about:blank")],
  ])("pays the coins out on leaving %s", async (_, leave) => {
    const player = await casino.player();
    const page = await casino.launch(player, "deuces-wild");
    await button(page, "Insert €100.00").click();
    await meters(page).toBe("1|0|400");
    await leave(page);
    await expect.poll(player.funds).toEqual({ balance: 100_000, meter: 0, inPlay: 0 });
  });
});
