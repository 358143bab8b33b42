import { describe, expect, it } from "vitest";
import { croupier } from "../support/cli.ts";
import { button, cards, text, useCasino } from "./casino.ts";
import { dealHoldem, playHoldem, playMachine } from "./hands.ts";
import { column, fill, find, link, row, saved, send, sheet, tile, visit } from "./office-desk.ts";

const casino = useCasino();
// A player's id may hold anything but a slash.
const MARKUP = `<img src=x onerror="document.title='run'"> 50% #1?`;
const badges = (page) => text(page.locator(".heading .badge"));

/** Two players, who both fold. */
async function playShared(players) {
  const { table } = await casino.server.staff.post("/admin/tables", { name: "Pair", currency: "GBP", seats: 2 });
  const at = `/holdem/tables/${table.id}`;
  for (const player of players) await player.post(`${at}/join`);
  let round;
  for (const player of players) ({ round } = await player.post(`${at}/placeAnte`, { ante: 1000 }));
  for (const player of players) await player.post(`/holdem/rounds/${round.id}/deal`);
  for (const player of players) await player.post(`/holdem/rounds/${round.id}/fold`);
  return round;
}

describe("a dispute in the back office", () => {
  it("finds a player's round, steps through it, and voids it, with markup shown as text", async () => {
    const player = await casino.player({ playerId: MARKUP });
    const round = await playHoldem(player);
    const page = await casino.office();
    await find(page, MARKUP);
    expect(page.url()).not.toContain("token");
    await text(page.getByRole("heading", { level: 1 })).toBe(`Player ${MARKUP}`);
    await sheet(page, "rounds").getByRole("link").click();

    await badges(page).toBe("settled|verified");
    await cards(page.locator(".hand-dealer")).toEqual(round.dealer.cards);
    await button(page, new RegExp(`Seat 1 is dealt ${round.seats[0].cards.join(" ")}.`)).click();
    await cards(page.locator(".board")).toEqual([]);
    await cards(page.locator(".hand-player")).toEqual(round.seats[0].cards);
    await button(page, "Next").click();
    await cards(page.locator(".board")).toEqual(round.board.slice(0, 3));
    await page.reload();
    await text(sheet(page, "Wallets at this step").locator("td")).toBe(
      `1|${MARKUP}|€985.00 → €965.00|€0.00|€15.00 → €35.00`,
    );

    const reason = `${MARKUP}</q><b>bold</b>`;
    await button(page, "Void…").click();
    await text(page.getByRole("dialog")).toContain("€45.00 of stakes go back");
    await send(page, { Reason: reason });
    await badges(page).toBe("voided|verified");
    await text(page.locator(".timeline q")).toBe(reason);
    await text(page.locator(".notice bdi")).toBe(`local|${reason}`);
    expect(await page.locator("main img, .timeline b").count()).toBe(0);
    expect(await player.funds()).toEqual({ balance: 100_000, meter: 0, inPlay: 0 });

    await link(page, MARKUP).first().click();
    await text(sheet(page, "rounds").locator(".badge")).toBe("voided");
    await link(page, "Ledger").click();
    const amounts = (entry) => text(column(row(sheet(page, "ledger entries"), entry), "Amount"));
    await amounts("Void house → balance").toBe("+€45.00");
    await amounts("Stake").toMatch(/^(-€[\d.]+\|?)+$/);
    const signed = (await column(page, "Amount").allTextContents()).filter((amount) => !amount.includes("↔"));
    expect(signed.reduce((sum, amount) => sum + Number(amount.replace(/[€,.]/g, "")), 0)).toBe(100_000);
  });

  it("voids a live round only for the amounts on show, and shows no hidden card", async () => {
    const player = await casino.player({ currency: "USD" });
    const { id } = await dealHoldem(player);
    const page = await casino.office();
    await find(page, ` ${id.slice(0, 9)} ${id.slice(9)}\u200b `);
    await cards(page.locator(".hand")).toEqual([null, null, null, null]);
    // A hidden tab does not follow the round by itself, which lets the player get in ahead of it.
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await player.post(`/holdem/rounds/${id}/bet`, { street: "flop" });
    await button(page, "Void…").click();
    await text(page.getByRole("dialog")).toContain("$35.00 of stakes go back");
    await send(page, { Reason: " " });
    await text(page.getByRole("alert")).toBe("The reason must say why.");

    await player.post(`/holdem/rounds/${id}/bet`, { street: "turn" });
    await send(page, { Reason: "Stuck" });
    await text(page.getByRole("alert")).toContain("was not voided. Now $45.00 of stakes go back");
    await text(column(page, "Gets back")).toBe("$45.00");
    await button(page, "Void the round").click();
    await badges(page).toBe("voided|verified");
    expect(await player.funds()).toEqual({ balance: 100_000, meter: 0, inPlay: 0 });

    await visit(page, "reports?currency=USD&period=life-to-date");
    await text(column(page, "Live voids")).toBe("1");
    await text(column(page, "Live voided stakes")).toBe("$45.00");
  });

  it("opens the player's own seat and wallet, and hands out what names nobody else", async () => {
    const [first, second] = [await casino.player({ currency: "GBP" }), await casino.player({ currency: "GBP" })];
    await playMachine(await casino.player({ playerId: second.playerId }));
    await playMachine(await casino.player({ playerId: second.playerId, balance: 0 }));
    const round = await playShared([first, second]);
    const page = await casino.office();
    await find(page, round.id);
    await link(page, second.playerId).first().click();
    await text(tile(page, "Balance")).toBe("£990.00");
    await link(page, "Ledger").click();
    await sheet(page, "ledger entries").getByRole("link").first().click();
    await text(page.getByRole("navigation", { name: "Seats" }).locator("[aria-current]")).toBe("Seat 2");
    // The felt is the game's, and the office's styles must not move its seats onto one another.
    const lefts = await page.locator(".seat").evaluateAll((all) => all.map((seat) => seat.getBoundingClientRect().x));
    expect(new Set(lefts).size).toBe(6);

    const own = row(sheet(page, "What each player may be sent"), second.playerId);
    const copy = await saved(page, button(own, "Player’s evidence"));
    const whole = await saved(page, button(page, "staff’s evidence"));
    expect([copy.text.includes(`"${first.playerId}"`), whole.text.includes(`"${first.playerId}"`)]).toEqual([
      false,
      true,
    ]);
    expect([copy.name, whole.name]).toEqual([
      `${round.id}.seat-2.${second.playerId}.json`,
      `${round.id}.staff-only.json`,
    ]);
    expect(await croupier(["verify", copy.path])).toMatchObject({ code: 0 });

    await button(own, "Reply text…").click();
    await fill(page, { "The player’s time zone": "Asia/Tokyo" });
    const told = ["replay", round.id, "--data", casino.data, "--player", second.playerId, "--time-zone", "Asia/Tokyo"];
    // The pages spell the game's name with a curled apostrophe.
    const reply = (await saved(page, button(page, "Download"))).text.replace("Hold’em", "Hold'em");
    expect(reply).toBe((await croupier(told)).stdout);
  });

  it("keeps the search, the filter and the place through Back and a reload", async () => {
    const player = await casino.player();
    await playHoldem(player);
    let round;
    for (let count = 0; count < 26; count++) round = await playMachine(player);
    const page = await casino.office();
    await find(page, `\u00a0${player.playerId} `);
    await fill(page, { "To ": "2020-01-01T09:00" });
    await button(page, "Filter").click();
    await page.getByText("No rounds were found.").waitFor();
    await fill(page, { "To ": round.startedAt.slice(0, 16), Game: "deuces-wild" });
    await button(page, "Filter").click();
    await expect.poll(() => column(page, "Game").count()).toBe(25);

    await sheet(page, "rounds").getByRole("link").last().scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(200);
    await sheet(page, "rounds").getByRole("link").last().click();
    await page.locator(".screen").waitFor();
    await page.goBack();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(top);
    expect(await page.getByLabel("Player, round or transaction id").inputValue()).toContain(player.playerId);

    await link(page, "Next page").click();
    await page.reload();
    await text(column(page, "Game")).toBe("Deuces Wild");
    expect(await page.getByLabel("Game").inputValue()).toBe("deuces-wild");
  });

  it("says in words what is wrong with an id, a period or a token", async () => {
    const page = await casino.office();
    await find(page, "a/b");
    await text(page.getByRole("main")).toContain(
      "No round or transaction has the id “a/b”, and no player with it has ever been seen.",
    );
    await visit(page, "rounds?from=2030-01-01T00:00&to=2020-01-01T00:00");
    await text(page.getByRole("alert")).toBe("The start must not be after the end.");

    const stranger = await casino.open("/office/#token=forged");
    await text(stranger.getByRole("main")).toContain("open the back office link that croupier serve prints");
  });
});
