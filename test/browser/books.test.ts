import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { croupier } from "../support/cli.ts";
import { scratchFolder } from "../support/serve.ts";
import { button, euros, flaws, PHONE, text, useCasino } from "./casino.ts";
import { playHoldem, playMachine } from "./hands.ts";

const casino = useCasino();

/** A day either side of a round, so that midnight cannot come between. */
async function fillDays(form, { startedAt }) {
  await form.getByLabel("First day").fill(new Date(Date.parse(startedAt) - 86_400_000).toISOString().slice(0, 10));
  await form.getByLabel("Last day").fill(new Date(Date.parse(startedAt) + 86_400_000).toISOString().slice(0, 10));
}

describe("the books in the back office", () => {
  it("shows the totals, and draws each return where it lies in its band", async () => {
    const player = await casino.player();
    const [holdem, hand] = [await playHoldem(player), await playMachine(player)];
    const page = await casino.office();
    await page.getByRole("link", { name: "Reports" }).click();
    const totals = page.locator(".panel", { hasText: "Daily totals" });
    await fillDays(totals, hand);
    await button(totals, "Show").click();
    await text(totals.locator("td:nth-child(-n + 4)")).toBe(
      `Texas Hold’em Bonus|1|€45.00|${euros(holdem.seats[0].paid)}|Deuces Wild|1|€1.25|${euros(hand.paid)}`,
    );
    await text(totals.locator("dd").last()).toBe(euros(100_000 - 4625 + holdem.seats[0].paid + hand.paid));

    const { lines } = await casino.server.staff.get("/admin/reports/rtp?currency=EUR");
    const { actual, lowest, highest } = lines.find(({ game, bet }) => game === "holdem-bonus" && bet === "main");
    const chart = page.getByRole("img", { name: /main game/ });
    const [band, dot] = [await chart.locator(".band").boundingBox(), await chart.locator("circle").boundingBox()];
    const drawnAt = (band.y + band.height - dot.y - dot.height / 2) / band.height;
    expect(drawnAt).toBeCloseTo((actual - lowest) / (highest - lowest), 2);
    await text(page.locator(".return-line .badge")).toBe("too few rounds|too few rounds|too few rounds");
    expect(await flaws(page)).toEqual([]);
    await page.setViewportSize(PHONE);
    expect(await flaws(page)).toEqual([]);

    await button(page, "GBP").click();
    await text(totals.locator(".period")).toContain("No play in GBP");
    await totals.getByLabel("Last day").fill("2001-01-01");
    await button(totals, "Show").click();
    await text(totals.getByRole("alert")).toContain("must not be after");
  });

  it("starts an export once for a double click, and downloads files that verify", async () => {
    const round = await playMachine(await casino.player({ currency: "USD" }));
    const folder = scratchFolder();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const page = await casino.office();
    await page.getByRole("link", { name: "Exports" }).click();
    await fillDays(page, round);
    await page.getByLabel("Currency").selectOption("USD");
    await button(page, "Start").dblclick();

    const names = [];
    for (const name of [/^rounds.*\.csv$/, "manifest.json", "Download the public key"]) {
      await button(page, name).waitFor({ timeout: 120_000 });
      const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
      names.push(join(folder, download.suggestedFilename()));
      await download.saveAs(names.at(-1));
    }
    const [rows, manifest, key] = names;
    expect(readFileSync(rows, "utf8")).toContain(round.id);
    expect(await croupier(["verify", manifest, "--key", key])).toMatchObject({ code: 0 });
    expect((await casino.server.staff.get("/admin/exports")).items).toHaveLength(1);
    expect(await flaws(page)).toEqual([]);
  });
});
