import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { scratchFolder, startServe } from "../support/serve.ts";
import { launchChromium } from "./chromium.ts";

export const DESKTOP = { width: 1366, height: 768 };
export const PHONE = { width: 360, height: 740 };

const cutSocket = (page) => page.routeWebSocket(/./, (socket) => socket.close());

/** A name, and the options for `launch`. */
export const SCREENS = [
  ["a 360×640 phone", { viewport: { width: 360, height: 640 }, hasTouch: true }],
  ["a 390×780 phone with the socket cut", { viewport: { width: 390, height: 780 }, hasTouch: true, before: cutSocket }],
  ["a desktop", { viewport: DESKTOP, hasTouch: true }],
];

/**
 * A real server and a browser for one file of tests. Every test also fails on a script error, a breach of the
 * content security policy, or a request that leaves this machine.
 */
export function useCasino(config = {}) {
  const folder = scratchFolder();
  let [browser, contexts, faults, players] = [null, [], [], 0];

  const casino = {
    server: null,
    data: join(folder, "data"),
    async open(address = "/", options = {}) {
      const { before, breaches, ...settings } = options;
      const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", ...settings });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on(
        "console",
        (line) => !breaches && /Content Security Policy/i.test(line.text()) && faults.push(line.text()),
      );
      context.on("request", (request) => {
        if (!/^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/.test(request.url())) faults.push(request.url());
      });
      const page = await context.newPage();
      await before?.(page);
      await page.goto(new URL(address, casino.server.url).href);
      return page;
    },
    player: (terms = {}) => casino.server.player({ playerId: `player-${++players}`, ...terms }),
    /** Opens the player's launch link, and goes on to a place such as `deuces-wild`. */
    async launch(player, place = undefined, options = {}) {
      const page = await casino.open(`/#token=${player.token}`, options);
      await ready(page);
      if (place) await goTo(page, place);
      return page;
    },
    async openTable(terms = {}) {
      const usual = { name: "Salon", currency: "EUR", bettingSeconds: 600, actionSeconds: 600 };
      return (await casino.server.staff.post("/admin/tables", { ...usual, ...terms })).table;
    },
    office: (options = {}) => casino.open(`/office/#token=${casino.server.staff.token}`, options),
  };

  beforeAll(async () => {
    writeFileSync(join(folder, "config.json"), JSON.stringify(config));
    casino.server = await startServe(join(folder, "data"), ["--config", join(folder, "config.json")]);
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    const seen = faults;
    [contexts, faults] = [[], []];
    expect(seen).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await casino.server?.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return casino;
}

/** Waits until the table or machine takes input. */
export const ready = (page) => page.locator("[aria-busy=false]").waitFor();

export async function goTo(page, place) {
  await page.evaluate((hash) => location.assign(hash), `#/${place}`);
  const shown = { "deuces-wild": ".cabinet", holdem: ".ornaments", tables: ".lobby" }[place] ?? ".seats";
  await page.locator(shown).waitFor({ state: "attached" });
}

/** Keeps the next request to an address waiting. The function that it gives resolves to that request's route. */
export async function holdNext(page, url) {
  let arrive;
  const arrived = new Promise((resolve) => {
    arrive = resolve;
  });
  await page.route(url, arrive, { times: 1 });
  return () => arrived;
}

/** Taps where a control is now, whatever is there by then. */
export async function fingerOn(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return () => page.touchscreen.tap(x + width / 2, y + height / 2);
}

/** The parts that lie outside the window, or under something else. */
export const outOfSight = (locator) =>
  locator.evaluateAll((parts) =>
    parts
      .filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const dialog = document.querySelector("dialog[open]")?.getBoundingClientRect();
        if (dialog) return top < 0 || bottom > dialog.top;
        // What is on the felt may lie under the felt's own clear buttons.
        const whole = part.closest(".felt") ?? part;
        return [top + 3, bottom - 3].some((y) => !whole.contains(document.elementFromPoint((left + right) / 2, y)));
      })
      .map((part) => part.ariaLabel ?? part.textContent),
  );

export async function press(page, ...keys) {
  for (const key of keys) {
    await ready(page);
    await page.keyboard.press(key);
  }
  await ready(page);
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

/** `await text(locator).toBe(…)` waits for the text, with every kind of space as a plain one. */
export const text = (locator) =>
  expect.poll(async () => (await locator.allTextContents()).join("|").replace(/\s+/g, " ").trim());

export const cards = (locator) =>
  expect.poll(() => locator.locator(".card").evaluateAll((all) => all.map((card) => card.dataset.card ?? null)));

export const euros = (minorUnits) => (minorUnits / 100).toLocaleString("en", { style: "currency", currency: "EUR" });

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

/** Moves the focus to a control by the Tab key alone. */
export async function tabTo(page, locator) {
  await locator.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${locator}`);
}

/** What axe finds, and whether the page is wider than its window. */
export async function flaws(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run();
    const tooWide = [document.documentElement, ...document.querySelectorAll("dialog")].some(
      (box) => box.scrollWidth > box.clientWidth,
    );
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
    return tooWide ? [...found, "scrolls sideways"] : found;
  });
}
