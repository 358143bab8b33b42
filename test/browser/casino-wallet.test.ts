import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startCasino } from "../platforms/casino.ts";
import { button, euros, flaws, press, text, useCasino } from "./casino.ts";

const browser = useCasino();
let platform;
beforeAll(async () => {
  platform = await startCasino();
});
afterAll(() => platform.stop());

const pageAt = (url, options) => browser.open(url, options);

describe("with a casino's own wallet", () => {
  it("the machine plays from the balance, with a commitment from the first hand, and the round's link shows it", async () => {
    const player = await platform.launch();
    const launch = { game_code: "deuces-wild", currency: "EUR", user: player.user, token: player.secret };
    const page = await pageAt((await platform.ask("/game/url", launch)).body.url);
    await page.locator(".deck-line code").waitFor();
    await text(page.locator(".meter-figure")).toBe("1|0|4,000");
    expect(await page.getByRole("button", { name: /Insert|Coins Out|Take some/ }).count()).toBe(0);
    expect(await flaws(page)).toEqual([]);

    platform.wallet.next("bet", "RS_ERROR_LIMIT_REACHED");
    await press(page, "Enter");
    await text(page.getByRole("alert")).toBe("This round could pass one of your limits.");
    await press(page, "Enter", "Enter");
    await text(page.locator(".balance")).toBe(euros(100_000 + player.gain()));
    await button(page, "Check the last round").click();
    await text(page.locator(".checks li")).toContain("the seed that this browser chose");

    const { lastRound } = await player.get("/deuces-wild/machine");
    expect(player.gain()).toBe(lastRound.paid - 25);
    const link = await platform.ask("/game/round", { user: player.user, round: lastRound.id });
    const record = await pageAt(link.body.url);
    await text(record.locator(".replay .tiles dd")).toBe(`€0.25|1|€0.25|${euros(lastRound.paid)}`);
    await text(record.locator(".log-check")).toContain("signed log");
  });

  it("a shared round that another player ends reaches the casino's books and the page", async () => {
    const { table } = await platform.staff.post("/admin/tables", { name: "Salon", currency: "EUR" });
    const path = `/holdem/tables/${table.id}`;
    const players = [await platform.launch(), await platform.launch()];
    for (const each of players)
      await each.post(`${path}/join`).then(() => each.post(`${path}/placeAnte`, { ante: 500 }));
    const { round } = await players[0].get(path);
    for (const each of players) await each.post(`/holdem/rounds/${round.id}/deal`);
    const launch = { game_code: "holdem-bonus", currency: "EUR", user: players[0].user, token: players[0].secret };
    const page = await pageAt(`${(await platform.ask("/game/url", launch)).body.url}&tableId=${table.id}`);
    await press(page, "-");
    await players[1].post(`/holdem/rounds/${round.id}/fold`);

    // No worker runs here, so only the page's read of the wallet can deliver this.
    await expect.poll(() => players[0].transactions().map(({ kind }) => kind)).toEqual(["bet", "win"]);
    await text(page.getByRole("status")).toBe("You folded. Result: -€5.00.");
    await text(page.locator(".balance")).toBe("€995.00");
  });
});
