import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startCasino } from "../platforms/casino.ts";
import { button, flaws, PHONE, press, text, useCasino } from "./casino.ts";

const browser = useCasino();
let platform;
beforeAll(async () => {
  const acme = { brand: { name: "Acme" }, games: ["deuces-wild"], frameOrigins: ["https://*.acme.example"] };
  platform = await startCasino({ acme: { ...acme, realityCheckMinutes: 20 }, other: { frameOrigins: ["*"] } });
});
afterAll(() => platform.stop());

/** A page of the demo server's origin, which is another site than the game's, with the game in a frame. */
async function framing(src) {
  const page = await browser.open("/v1/health", { breaches: true });
  await page.evaluate((address) => {
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data.type));
    const frame = Object.assign(document.createElement("iframe"), { src: address, width: 1200, height: 700 });
    document.body.append(frame);
    return new Promise((loaded) => frame.addEventListener("load", () => loaded(null)));
  }, src);
  return page;
}

describe("under a casino's own settings", () => {
  it("the page has its brand, the time and the net result, and a reminder that can only be shortened", async () => {
    const player = await platform.launch();
    const page = await browser.open(player.url, { viewport: PHONE });
    await text(page.locator(".brand")).toBe("Acme");
    await text(page.locator(".session-time")).toMatch(/^00:00:\d\d$/);
    await page.locator(".deck-line code").waitFor();
    await press(page, "Enter", "Enter");
    await expect.poll(() => player.transactions().length).toBe(2);
    const gain = player.gain();
    await text(page.locator(".net-result")).toMatch(`${gain > 0 ? "+" : ""}€${(Math.abs(gain) / 100).toFixed(2)}`);
    expect(await flaws(page)).toEqual([]);

    await button(page, "Limits").click();
    const reminder = page.getByLabel("Remind me every");
    expect(await reminder.inputValue()).toBe("20");
    expect(await reminder.locator("option").allTextContents()).toEqual(["15 minutes", "20 minutes"]);
  });

  it("an aggregator's game can be framed by any site, which hears from it", async () => {
    const page = await framing((await platform.launch({ platform: "other" })).url);
    await expect.poll(() => page.evaluate("heard")).toContain("ready");
    expect(await page.frames()[1].locator(".session-bar").count()).toBe(0);
  });

  it("a site that the casino does not list can frame its player at neither its address nor another's", async () => {
    const { url } = await platform.launch();
    expect((await framing(url)).frames()[1].url()).toMatch(/^chrome-error:/);
    const page = await framing(url.replace("/acme/", "/other/"));
    await text(page.frames()[1].getByRole("alert")).toContain("belongs to another casino");
    expect(await page.evaluate("heard")).toEqual([]);
  });
});
