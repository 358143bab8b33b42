import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { button, DESKTOP, flaws, PHONE, press, ready, text, useCasino } from "./casino.ts";
import { playHoldem, playMachine } from "./hands.ts";

const casino = useCasino();

it("no page bundles the schema library", () => {
  const assets = new URL("../../dist/web/assets/", import.meta.url);
  const hasZod = (name) => readFileSync(new URL(name, assets), "utf8").includes("ZodError");
  expect(readdirSync(assets).filter(hasZod)).toEqual([]);
});

describe("the game page", () => {
  it("first loads in under 100 KB gzipped, answers from the API included", async () => {
    const bodies = [];
    const page = await casino.open("/", {
      before: (blank) => blank.on("response", (response) => bodies.push(response.body().catch(() => ""))),
    });
    await ready(page);
    await page.waitForLoadState("load");
    const loaded = await Promise.all(bodies);
    const bytes = loaded.reduce((sum, body) => sum + gzipSync(body).length, 0);
    expect(loaded.join()).toContain("hmac-sha256-v1");
    expect(bytes).toBeGreaterThan(20_000);
    expect(bytes).toBeLessThan(100_000);
  });

  it.each([
    ["de-DE", "Geben", "12.345,67 €", "Setzen Sie zuerst ein Ante."],
    ["it-IT", "Distribuisci", "12.345,67 €", "Prima punta l’ante."],
    ["es-ES", "Repartir", "12.345,67 €", "Primero apuesta el ante."],
    ["fr-FR", "Deal", "€12,345.67", "Place an ante first."],
  ])("speaks to a browser set to %s", async (locale, deal, balance, refusal) => {
    const page = await casino.launch(await casino.player({ balance: 1_234_567 }), undefined, { locale });
    await text(page.locator(".actions .primary")).toBe(deal);
    await text(page.locator(".balance")).toBe(balance);
    await press(page, "Enter");
    await text(page.getByRole("alert")).toBe(refusal);
  });

  it("plays by touch on a phone, with motion on", async () => {
    const phone = { viewport: PHONE, hasTouch: true, isMobile: true, reducedMotion: "no-preference" };
    const page = await casino.launch(await casino.player(), undefined, phone);
    for (const name of ["€25.00", /^Ante/, "Deal", "Fold"]) await button(page, name).tap();
    await text(page.getByRole("status")).toBe("You folded. Result: -€25.00.");
    await page.getByRole("link", { name: "Deuces Wild" }).tap();
    for (const name of ["Insert €5.00", "Deal"]) await button(page, name).tap();
    await ready(page);
    await page.locator(".screen-card button").first().tap();
    await text(page.locator(".held-mark")).toBe("Held||||");
  });

  it("keeps the whole header on a phone's screen, in a wide font and with many games", async () => {
    const page = await casino.launch(await casino.player(), undefined, { viewport: PHONE, locale: "de-DE" });
    const outside = await page.locator(".masthead").evaluate((header) => {
      header.style.cssText = "font-family: monospace; letter-spacing: 0.4em";
      const tabs = header.querySelector("nav");
      for (const name of ["Blackjack", "Three Card Poker", "Donaudampfschifffahrtsroulette"])
        tabs.append(Object.assign(tabs.lastChild.cloneNode(), { textContent: name }));
      return [...header.querySelectorAll("a, button, select, dt, dd")]
        .filter((part) => part.getBoundingClientRect().left < 0 || part.getBoundingClientRect().right > innerWidth)
        .map((part) => part.textContent);
    });
    expect(outside).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  });

  it("remembers a chosen language", async () => {
    const page = await casino.open("/?lang=it");
    await page.getByLabel("Lingua").selectOption("es");
    await page.reload();
    await text(page.locator(".actions .primary")).toBe("Repartir");
    expect(await page.locator("html").getAttribute("lang")).toBe("es");
  });

  it("gives the returns that the server computes", async () => {
    const page = await casino.launch(await casino.player());
    await button(page, "Rules").click();
    await text(page.locator(".tiles dd")).toBe("97.96%|99.47%|91.10%");
    await button(page, "Close").click();
    await page.getByRole("link", { name: "Deuces Wild" }).click();
    await button(page, "Rules").click();
    await text(page.locator(".tiles dd")).toBe("97.69%|97.69%|97.69%|97.69%|98.91%");
  });

  it("never turns a casino's player into a guest, and follows a new launch link", async () => {
    const page = await casino.open("/#token=lapsed");
    await text(page.getByRole("alert")).toContain("Your session has ended.");
    const player = await casino.player({ balance: 4200 });
    await page.goto(`${casino.server.url}/#token=${player.token}`);
    await page.locator(".balance", { hasText: "€42.00" }).waitFor();
    expect(page.url()).toBe(`${casino.server.url}/`);

    await casino.server.staff.post(`${player.walletPath}/closeSessions`);
    await press(page, "a");
    await text(page.getByRole("alert")).toContain("Your session has ended.");
  });

  it("offers a guest who has lost everything a new start", async () => {
    const page = await casino.open();
    await button(page, "History").click();
    const wallet = `/admin/players/${await page.locator("dialog code").textContent()}/wallets/FUN`;
    await casino.server.staff.post(`${wallet}/withdraw`, { amount: 100_000, reference: "all" });
    await page.reload();
    await press(page, "a");
    await button(page, "Start as a new guest").click();
    await page.locator(".balance", { hasText: "1,000.00" }).waitFor();
  });

  it.each([
    ["desktop", DESKTOP, "en-GB"],
    ["phone", PHONE, "de-DE"],
  ])("gives axe nothing to find, and fits a %s", async (_, viewport, locale) => {
    const player = await casino.player({ currency: "FUN" });
    await playMachine(player);
    await playHoldem(player);
    const page = await casino.launch(player, undefined, { viewport, locale });
    const inspect = async (shown) => {
      await page.locator(shown).first().waitFor();
      expect(await flaws(page), shown).toEqual([]);
    };
    const inspectDialog = async (opener, shown) => {
      await opener.click();
      await inspect(`dialog ${shown}`);
      await page.keyboard.press("Escape");
    };
    const tools = page.locator(".tools button");

    await inspect(".receipt");
    await press(page, "0");
    await inspect(".spot-remove");
    await inspectDialog(tools.nth(0), ".tiles");
    await inspectDialog(tools.nth(1), ".sheet");
    await inspectDialog(tools.nth(2), "form");
    await inspectDialog(page.locator(".deck-line button"), ".felt");
    await page.getByRole("link").nth(1).click();
    await inspect(".lobby-table");
    await page.getByRole("link").nth(2).click();
    await inspect(".cabinet");
    await inspectDialog(tools.nth(0), ".pay-table");
    await press(page, "Enter", "1");
    await inspect("[data-held=true]");
  });
});
