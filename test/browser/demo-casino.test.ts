import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder, startServe } from "../support/serve.ts";
import { button, DESKTOP, euros, outOfSight, PHONE, ready, text } from "./casino.ts";
import { launchChromium } from "./chromium.ts";
import { column, link, send, sheet } from "./office-desk.ts";

const data = scratchFolder();
const errors = [];
let server;
let browser;
let page;
let game;

beforeAll(async () => {
  server = await startServe(data, ["--demo-casino"]);
  browser = await launchChromium();
  page = await browser.newPage({ viewport: DESKTOP, reducedMotion: "reduce" });
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(/Demo casino +(\S+)/.exec(server.output())[1]);
  game = page.frameLocator("#game");
});
afterAll(async () => {
  await browser?.close();
  await server?.stop();
  rmSync(data, { recursive: true });
  expect(errors).toEqual([]);
});

const latestRound = async (user) => (await server.staff.get(`/admin/players/demo:${user}/rounds`)).items[0];
const calls = (kind) => page.locator(`#calls [data-kind=${kind}]`);

async function press(name) {
  await ready(game);
  await button(game, name).click();
}

async function bothShow(amount, currency) {
  const written = amount.toLocaleString("en", { style: "currency", currency });
  await text(page.locator("#balance")).toBe(written);
  await text(game.locator(".balance")).toBe(written);
}

it.each([
  ["alice", "EUR", 100, 100_000],
  ["kenji", "JPY", 1, 100_000],
])("%s plays Deuces Wild in the frame in %s, and the casino's balance follows", async (user, currency, unit, funds) => {
  await page.getByRole("combobox", { name: "Player" }).selectOption(user);
  await button(page, "Deuces Wild").click();
  await game.locator(".cabinet").waitFor();
  await bothShow(funds / unit, currency);
  await press("Deal");
  await bothShow((funds - 25) / unit, currency);
  await press("Draw");
  await expect.poll(async () => (await latestRound(user)).status).toBe("settled");
  const { id, paid } = await latestRound(user);
  await bothShow((funds - 25 + paid) / unit, currency);
  await text(calls("bet").first().locator(".amount, .status")).toBe(`${unit === 1 ? "¥25" : "€0.25"}|RS_OK`);
  await text(page.locator("#messages")).toContain(`round-ended {"roundId":"${id}"`);
});

it("the game hears of a deposit, and deals nothing while the wallet is down", async () => {
  const before = Number((await page.locator("#balance").textContent()).replace(/\D/g, ""));
  await button(page, "Deposit").click();
  await bothShow(before + 10_000, "JPY");

  const { id } = await latestRound("kenji");
  await page.getByText("Down", { exact: true }).click();
  await text(page.locator("#explanation")).toContain("everything with 503");
  await press("Deal");
  await text(calls("bet").first().locator(".status")).toBe("HTTP 503");
  await text(game.getByRole("alert")).toContain("nothing was staked");
  await text(game.locator(".casino-notice")).toContain("If the casino took a bet");
  expect(await outOfSight(game.locator(".casino-notice, .problem"))).toEqual([]);
  await ready(game);
  expect((await latestRound("kenji")).id).toBe(id);
  await page.getByText("Well", { exact: true }).click();
  await text(page.locator("#balance")).toBe(`¥${(before + 10_000).toLocaleString("en")}`);
});

it("on a phone, the frame holds all that a decision needs", async () => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.locator("#game").scrollIntoViewIfNeeded();
  await expect.poll(() => outOfSight(game.locator(".balance, .screen-card, .meters, .key"))).toEqual([]);
  await page.setViewportSize(DESKTOP);
});

it("a call opens its round, the game's button leads to the lobby, and the page fits a phone", async () => {
  await calls("win").first().locator("summary").click();
  const [shown] = await Promise.all([page.context().waitForEvent("page"), button(page, "Show this round").click()]);
  await shown
    .getByText((await latestRound("kenji")).id)
    .first()
    .waitFor();
  await shown.close();

  await game.getByText("Lobby", { exact: true }).click();
  await page.getByText("the casino’s lobby").waitFor();
  await page.setViewportSize(PHONE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});

it("the other casino has its own player, brand and stakes", async () => {
  await page.setViewportSize(DESKTOP);
  await page.getByLabel("Casino", { exact: true }).selectOption("Harbour Club");
  await page.waitForURL("**/harbour/");
  await button(page, "Deuces Wild").click();
  await game.locator(".cabinet").waitFor();
  await game.getByText("Harbour Club").first().waitFor();
  await bothShow(500, "GBP");
  await press("Deal");
  await bothShow(499.9, "GBP");
  await text(calls("bet").first().locator(".amount, .status")).toBe("£0.10|HTTP 200");
  await press("Draw");
});

it("its free hands are held, and reach its SOFTSWISS wallet as one win", async () => {
  const rounds = async () => (await server.staff.get("/admin/players/demo-harbour:olive/rounds")).items;
  await button(page, "Give 3 free hands").click();
  await button(game.getByRole("dialog"), "Play free rounds").click();
  for (let hand = 0; hand < 3; hand++) {
    // This casino has five seconds between rounds, free ones too.
    await page.waitForTimeout(Date.parse((await rounds())[0].startedAt) + 5100 - Date.now());
    expect(await outOfSight(game.locator(".balance, .free-bar, .key"))).toEqual([]);
    for (const name of [/^Deal/, "Draw"]) await press(name);
  }
  await text(game.getByRole("dialog")).toContain("Your free rounds are over");
  const paid = (await rounds()).reduce((sum, round) => sum + round.paid, 0);
  await bothShow((49_990 + paid) / 100, "GBP");
  await text(calls("win").first()).toContain("POST /freespins/finish");
});

it("offers blackjack, from the casino's wallet", async () => {
  await page.getByLabel("Casino", { exact: true }).selectOption("Demo Casino");
  await page.waitForURL((url) => url.pathname === "/");
  await button(page, "Blackjack").click();
  await game.locator(".bj").waitFor();
  await press(/^Deal/);
  await game.locator(".bj-total").first().waitFor();
  await ready(game);
  if (await button(game, "Stand").isVisible()) await press("Stand");
  await text(game.locator(".game-console [role=status]")).toMatch(/^Paid/);
});

it("a new casino goes from nothing to a framed hand and its statement, by the manual's steps", async () => {
  await page.getByLabel("Casino", { exact: true }).selectOption("Acme (new)");
  await page.locator("#introduction").waitFor();
  const copied = async (...labels) =>
    Object.fromEntries(
      await Promise.all(labels.map(async (label) => [label, await page.getByLabel(label).inputValue()])),
    );
  const office = await browser.newPage({ viewport: DESKTOP });
  await office.goto(/Back office +(\S+)/.exec(server.output())[1]);
  await link(office, "Casinos").first().click();
  await button(office, "Add a casino…").click();
  const details = await copied("Name", "Operator id", "Wallet address", "The casino’s public key", "Sites that may");
  await send(office, { ...details, "Brand name": "Acme Games", Reason: "A new customer" });
  await office.getByText("What the casino needs from us").waitFor();
  await button(office, "Check the wallet…").click();
  await send(office, await copied("Test player", "Session token"));
  await text(office.getByRole("dialog").getByRole("heading")).toBe("The wallet of acme answered every case rightly");
  await button(office, "Close").click();

  await page.reload();
  await button(page, "Deuces Wild").click();
  await game.locator(".cabinet").waitFor();
  await game.getByText("Acme Games").first().waitFor();
  await bothShow(100, "EUR");
  await press("Deal");
  await bothShow(99.75, "EUR");
  await press("Draw");
  const hand = async () => (await server.staff.get("/admin/players/acme:anna/rounds")).items[0];
  await expect.poll(async () => (await hand()).status).toBe("settled");
  await link(office, "Statement").click();
  await text(column(sheet(office, "statement in EUR"), "Gross revenue")).toBe(euros(25 - (await hand()).paid));
});
