import { describe, expect, it } from "vitest";
import { inPackage } from "../../functions/core/package-root.ts";
import { boxes, dice, gameFolder } from "../packages/writing.ts";
import { button, cards, euros, flaws, outOfSight, press, ready, SCREENS, text, useCasino } from "./casino.ts";

const { write } = gameFolder();
const EXAMPLE = inPackage("examples/blackjack");
/** The example's rules and page, with a shoe that gives only the eight of spades. */
const EIGHTS = `((rules, random) => defineGame({
  ...rules, id: "eights", page: ${JSON.stringify(`${EXAMPLE}/page`)},
  start: (round) => rules.start({ ...round, random }),
  actions: Object.fromEntries(Object.entries(rules.actions).map(([name, action]) =>
    [name, { ...action, play: (table) => action.play(table, { random }) }])),
}))(require(${JSON.stringify(EXAMPLE)}).default.rules, { pick: () => "8s" })`;
const LOADED_DICE = dice(`bet: { guess: { min: 1, max: 6 }, lucky: { min: 1, max: 2, of: ["<b>", "red", "blue"] } },
  start: ({ stake, fields }) => ({ stake, ...fields, roll: 4 }),
  view: ({ roll, lucky }) => ({ roll, lucky, card: "Ks" })`);
const casino = useCasino({ gamePackages: [write(LOADED_DICE), write(boxes()), write(EIGHTS), EXAMPLE] });

async function sitAt(game, options = {}) {
  const player = await casino.player();
  const page = await casino.launch(player, undefined, options);
  await page.evaluate((hash) => location.assign(hash), `#/game-${game}`);
  await page.locator(".game-page[aria-busy=false]").waitFor();
  return { player, page };
}
async function click(page, name) {
  await ready(page);
  await button(page, name).click();
  await ready(page);
}
const status = (page) => text(page.locator(".game-console [role=status]"));

describe("a package's game with no page of its own", () => {
  it("takes the bet's fields, shows the view as text and cards, and explains a refusal", async () => {
    const { page, player } = await sitAt("dice");
    await page.getByLabel("guess (1–6)").fill("7");
    await click(page, /^Play/);
    await text(page.getByRole("alert")).toContain("Check your choice: guess (1–6).");

    await page.getByLabel("guess (1–6)").fill("4");
    for (const name of ["blue", "Add 1", "Add 0.5", /^Play/]) await click(page, name);
    await status(page).toBe("Paid: €7.50. Result: +€6.00.");
    await text(page.locator(".view-text")).toBe("4|<b>|blue");
    await cards(page.locator(".plain-view")).toEqual(["Ks"]);
    await text(page.locator(".balance")).toBe(euros(100_600));
    expect((await player.funds()).balance).toBe(100_600);
    expect(await flaws(page)).toEqual([]);
  });

  it("offers actions with their costs and fields, replays them, and says what it could check", async () => {
    const { page, player } = await sitAt("three-boxes");
    for (const name of [/^Play/, "hint €1.00"]) await click(page, name);
    await text(page.locator(".total-bet")).toBe("€2.00");
    expect(await button(page, "hint").getAttribute("aria-disabled")).toBe("true");
    const { removed } = (await player.get("/games/three-boxes/table")).round.view;
    await page.getByLabel("box").selectOption(String(removed));
    await click(page, "open");
    await text(page.getByRole("alert")).toContain("That box is gone.");
    await page.getByLabel("box").selectOption(String((removed + 1) % 3));
    await click(page, "open");

    await button(page, "Check the last round").click();
    const dialog = page.getByRole("dialog");
    await text(dialog).toContain("it has not checked the play or the payout");
    await text(dialog.locator(".checks").first().locator("li")).toMatch(
      /^The server seed matches[^|]+\|The round records[^|]+$/,
    );
    await text(dialog).toContain("Step 1 of 4");
    await text(dialog.locator(".view-text")).toBe("-1|–");
    await button(dialog, "Next").click();
    await text(dialog.locator(".view-text")).toBe(`${removed}|–`);
    await button(dialog, "All rounds").click();
    await text(dialog.locator("tbody")).toContain("Three Boxes");
  });

  it("has pictures for a casino's lobby", async () => {
    const page = await casino.open("/");
    for (const [path, width] of [
      ["dice/thumb", 400],
      ["dice/background", 1920],
      ["blackjack/thumb", 400],
    ]) {
      const load = (src) => {
        const image = Object.assign(new Image(), { src });
        return image.decode().then(() => image.naturalWidth);
      };
      expect(await page.evaluate(load, `/games/${path}.svg`)).toBe(width);
    }
  });
});

describe("blackjack, with its own page", () => {
  it.each(SCREENS)("splits into four hands, all in sight on %s", async (_screen, options) => {
    const { page } = await sitAt("eights", options);
    await click(page, /^Deal/);
    await cards(page.getByRole("group", { name: "Dealer" })).toEqual(["8s", null]);
    for (const name of [/^Split/, /^Split/, /^Split/, "Hit"]) await click(page, name);
    expect(await outOfSight(page.locator(".game-actions .button, .bj-total"))).toEqual([]);
    expect(await flaws(page)).toEqual([]);
    await press(page, "2", "2", "2");
    await text(page.locator(".bj-result")).toBe("Bust|Won €2.00|Won €2.00|Won €2.00");
    await status(page).toBe("Paid: €6.00. Result: +€2.00.");
    await button(page, "Rules").click();
    await text(page.getByRole("dialog")).toMatch(/Split aces get one card each.*99\.60%/);
  });

  it("can still be played when that page cannot be loaded", async () => {
    const before = (page) => page.route("**/games/eights/index.js", (route) => route.abort());
    const { page } = await sitAt("eights", { before });
    await press(page, "Enter", "2");
    await status(page).toBe("Paid: €2.00. Result: +€1.00.");
  });

  it("is listed and replayed in the back office, which loads none of its files", async () => {
    const { page, player } = await sitAt("eights");
    await press(page, "Enter", "2");
    const { id } = (await player.get("/games/eights/table")).lastRound;
    const asked = [];
    const office = await casino.office({ before: (tab) => tab.on("request", (request) => asked.push(request.url())) });
    await office.getByRole("link", { name: "Rounds", exact: true }).click();
    await text(office.locator("tr", { has: office.locator(`a[href*="${id}"]`) })).toContain("Blackjack");
    await office.locator(`a[href*="${id}"]`).click();
    await text(office.locator("main")).toMatch(/Blackjack round.*verified.*Chooses stand/i);
    await cards(office.locator(".plain-view")).toHaveLength(5);
    await button(office, "Reply text…").click();
    await expect.poll(() => office.getByLabel("Reply text").inputValue()).toContain("The round pays 2.00");
    expect(asked.filter((url) => url.includes("/games/eights/"))).toEqual([]);
  });
});
