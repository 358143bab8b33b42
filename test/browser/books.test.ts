import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it, onTestFinished } from "vitest";
import { dayOf } from "../../domain/calendar.ts";
import { croupier } from "../support/cli.ts";
import { scratchFolder } from "../support/serve.ts";
import { button, euros, flaws, PHONE, text, useCasino } from "./casino.ts";
import { playHoldem, playMachine } from "./hands.ts";
import { act, column, desks, fill, link, row, saved, sheet, tile, visit } from "./office-desk.ts";

// A zone in which the day is not UTC's, and midnight is at least an hour away.
const ZONE = new Date().getUTCHours() < 11 ? "Etc/GMT+12" : "Etc/GMT-14";
const casino = useCasino({ reportTimeZone: ZONE, operator: "Casino Zoë" });
const desk = desks(casino);
const middleOf = async (locator) => locator.evaluate((shape) => shape.getBBox().y + shape.getBBox().height / 2);

describe("the books in the back office", () => {
  it("shows the totals of a preset or of typed days, by game and as CSV", async () => {
    const player = await casino.player();
    const [holdem, hand] = [await playHoldem(player), await playMachine(player)];
    const today = dayOf(Date.now(), ZONE);
    const revenue = 4625 - holdem.seats[0].paid - hand.paid;
    const page = await desk("cashier", "reports");
    await text(sheet(page, "Totals by game").locator("tbody td:nth-child(-n + 4)")).toBe(
      `Texas Hold’em Bonus|1|€45.00|${euros(holdem.seats[0].paid)}|Deuces Wild|1|€1.25|${euros(hand.paid)}`,
    );
    await text(page.locator("dt:text-is('Closing funds') + dd")).toBe(euros(100_000 - revenue));
    await text(tile(page, "Gross gaming revenue")).toContain(euros(revenue));
    await text(page.locator(".period")).toContain(`${today} in ${ZONE}, not final yet. EUR. Made for Casino Zoë`);

    const csv = await saved(page, button(page, "Download CSV"));
    expect(csv.name).toBe(`daily-report-EUR-${today}-to-${today}.csv`);
    expect(parse(csv.text, { bom: true, relax_column_count: true }).flat()).toContain("Casino Zoë");
    await link(page, "Yesterday").click();
    await text(page.locator(".period")).toContain("No play in EUR");
    await link(page, "Year to date").click();
    await link(page, "By game").click();
    await text(column(row(sheet(page, "Play by game and rules"), /Deuces Wild.*offered/), "Staked")).toBe("€1.25");
    expect(await flaws(page)).toEqual([]);

    await fill(page, { "First day": today, "Last day": "2001-01-01" });
    await button(page, "Show").click();
    await text(page.getByRole("alert")).toBe("The start must not be after the end.");
  });

  it("draws each return where its axis says", async () => {
    await playHoldem(await casino.player({ currency: "GBP" }));
    const page = await desk("cashier", "reports?report=rtp&currency=GBP");
    const { lines } = await casino.server.staff.get("/admin/reports/rtp?currency=GBP");
    const { actual } = lines.find(({ bet }) => bet === "main");
    const chart = page.getByRole("img", { name: /main game/ });
    await chart.waitFor();
    const ticks = (await chart.locator(".tick-line text").allTextContents()).map((label) =>
      Number.parseFloat(label.replaceAll(",", "")),
    );
    const lineAt = (end) => middleOf(chart.locator(".tick-line line")[end]());
    const [bottom, top, dot] = [await lineAt("first"), await lineAt("last"), await middleOf(chart.locator("circle"))];
    expect(ticks[0] + ((bottom - dot) / (bottom - top)) * (ticks.at(-1) - ticks[0])).toBeCloseTo(100 * actual, 1);
    expect(ticks[0] < 0).toBe(actual < 0);
    expect(await flaws(page)).toEqual([]);
    await page.setViewportSize(PHONE);
    expect(await flaws(page)).toEqual([]);
  });

  it("lets an auditor export the books' day, in files that verify side by side, and a player's data", async () => {
    const player = await casino.player({ currency: "USD" });
    const round = await playMachine(player);
    const folder = scratchFolder();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const page = await desk("auditor", "exports");
    const keep = async (trigger) => {
      const file = await saved(page, trigger);
      copyFileSync(file.path, join(folder, file.name));
      return { ...file, path: join(folder, file.name) };
    };
    for (const Kind of ["rounds", "game-play"]) {
      await act(page, "Start an export…", { Kind, Currency: "USD", Reason: `Audit of ${Kind}` }, "has started");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
    await text(column(page, "Status").locator(".badge")).toBe("done|done");
    const key = await keep(button(page, "Download the public key"));
    const manifests = [];
    for (const place of [0, 1]) {
      expect((await keep(button(page, /\.csv$/).nth(place))).text).toContain(round.id);
      manifests.push((await keep(button(page, /manifest\.json$/).nth(place))).path);
    }
    expect(new Set(manifests).size).toBe(2);
    for (const path of manifests)
      expect(await croupier(["verify", path, "--key", key.path])).toMatchObject({ code: 0 });
    expect(await flaws(page)).toEqual([]);

    await visit(page, `players/${player.playerId}`);
    await button(page, "Download all data…").click();
    await fill(page, { Reason: "Subject access request" });
    await button(page, "Gather the data").click();
    expect((await saved(page, button(page, /\.jsonl$/))).text).toContain(round.id);

    await visit(page, "events?type=export");
    await text(column(page, "Who")).toBe("aida|aida|aida");
    await text(column(page, "Why")).toBe("Subject access request|Audit of game-play|Audit of rounds");
  });
});
