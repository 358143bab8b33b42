import { expect, it } from "vitest";
import { goTo, outOfSight, press, ready, useCasino } from "./casino.ts";

const casino = useCasino();

/** Width, height, and the size of text in percent. The last is what a casino's page leaves its frame on a phone. */
const SIZES = [
  [375, 553, 100],
  [320, 568, 100],
  [667, 331, 100],
  [390, 720, 100],
  [390, 720, 150],
  [358, 520, 100],
];

const NEEDED = {
  table: ".hand .card-place, .board .card-place, .spot-ring, .prompt, .actions .button, .rack-chip, .seat-plate",
  machine: ".screen-cards .card, .screen-prompt, .meters, .pay-table, .key, .rack-chip, .coin-values button",
};
const TARGETS = ".masthead :is(a, button, select), .stage button:not(.spot-remove, .screen-card *)";

const tooSmall = (locator) =>
  locator.evaluateAll((parts) =>
    parts
      .filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < 44)
      .map((part) => part.ariaLabel ?? part.textContent),
  );

/** Words that lie on two lines, or reach out of their button. A soft hyphen marks where a word may be split. */
const brokenWords = (locator) =>
  locator.evaluateAll((parts) =>
    parts.flatMap((part) => {
      const label = part.firstChild;
      if (!(label instanceof Text)) return [];
      const words = [...label.data.matchAll(/[^\s\u00ad-]+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(label, index + 1);
        range.setEnd(label, index + word.length);
        const lines = new Set([...range.getClientRects()].map(({ top }) => top));
        return lines.size > 1 || part.scrollWidth > part.clientWidth + 1;
      });
      return words.map(([word]) => word);
    }),
  );

it.each(["en-GB", "de-DE", "it-IT"])("what a decision needs is on screen together, in %s", async (locale) => {
  const [player, table] = [await casino.player(), await casino.openTable()];
  await player.post(`/holdem/tables/${table.id}/join`);
  const page = await casino.launch(player, undefined, { locale, hasTouch: true });
  const shown = (selector) => page.locator(selector).filter({ visible: true });

  async function inspect(what, needed) {
    for (const [width, height, percent] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.evaluate(async (size) => {
        document.documentElement.style.fontSize = `${(15 * size) / 100}px`;
        scrollTo(0, 0);
        for (const _frame of [1, 2, 3]) await new Promise(requestAnimationFrame);
      }, percent);
      const found = {
        hidden: await outOfSight(shown(`${needed}, .balance`)),
        small: await tooSmall(shown(TARGETS)),
        broken: await brokenWords(shown(TARGETS)),
        sideways: await page.evaluate(() => document.documentElement.scrollWidth > innerWidth),
      };
      const none = { hidden: [], small: [], broken: [], sideways: false };
      expect.soft(found, `${what} at ${width}×${height}, text ${percent}%`).toEqual(none);
    }
  }

  await press(page, "a", "b", "Enter");
  await inspect("flop", NEEDED.table);
  await press(page, "Enter", "-", "-");
  await inspect("result", NEEDED.table);
  await goTo(page, `tables/${table.id}`);
  await press(page, "a");
  await inspect("shared", NEEDED.table);
  await press(page, "Delete");
  await goTo(page, "deuces-wild");
  await ready(page);
  await page.locator(".rack-chip").last().click();
  await press(page, "Enter", "1");
  await inspect("machine", NEEDED.machine);
});
