import { describe, expect, it } from "vitest";
import { button, cards, press, text, useCasino } from "./casino.ts";
import { headsUp, playMachine } from "./hands.ts";

const casino = useCasino({ realMoneyAdvice: true });
const verdicts = (page) =>
  expect.poll(() => page.locator(".checks svg").evaluateAll((all) => all.map((mark) => mark.ariaLabel).join()));

describe("history", () => {
  it("replays a Hold'em round step by step, labelled as a replay", async () => {
    const player = await casino.player();
    const page = await casino.launch(player);
    await press(page, "a", "Enter", "Enter", "-", "Enter");
    const { lastRound } = await headsUp(player);
    await button(page, "History").click();
    await page.getByRole("dialog").getByRole("row").getByRole("button").click();

    const replay = page.locator(".replay");
    await text(replay.locator(".badge")).toContain("Replay: this is not live play");
    await cards(replay.locator(".hand, .board")).toEqual([]);
    const steps = [
      ["The cards are dealt.", 0],
      ["Flop. You: Bet.", 3],
      ["Turn. You: Check.", 4],
      ["River. You: Bet.", 5],
    ];
    for (const [caption, shown] of steps) {
      await button(page, "Next").click();
      await text(replay.getByRole("status")).toBe(caption);
      await cards(replay.locator(".board")).toEqual(lastRound.board.slice(0, shown));
      await cards(replay.locator(".hand-dealer")).toEqual([null, null]);
    }
    await button(page, "Next").click();
    await cards(replay.locator(".hand-dealer")).toEqual(lastRound.dealer.cards);
    await verdicts(page).toBe("Passed,Passed,Passed,Passed");

    await page.keyboard.press("0");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await press(page, "3", "a");
    await text(page.locator(".total-bet")).toBe("€25.00");
  });

  it("keeps its place while a round is open, and Back closes it without leaving the game", async () => {
    const player = await casino.player();
    for (let count = 0; count < 21; count++) await playMachine(player);
    const page = await casino.launch(player, "deuces-wild");
    await button(page, "History").click();
    await button(page, "Show more").click();
    const row = page.locator("dialog tbody button").nth(20);
    await row.scrollIntoViewIfNeeded();
    const place = await row.boundingBox();
    await row.click();
    await page.locator(".replay").waitFor();
    await button(page, "All rounds").click();
    await expect.poll(() => row.boundingBox()).toEqual(place);
    expect(await row.evaluate((link) => link === document.activeElement)).toBe(true);

    await page.goBack();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(new URL(page.url()).hash).toBe("#/deuces-wild");
  });

  it("shows in a replay that a hint was given", async () => {
    const page = await casino.launch(await casino.player(), "deuces-wild");
    await page.locator(".rack-chip").first().click();
    await press(page, "Enter", "h");
    await text(page.getByRole("status")).toContain("Best:");
    await press(page, "Enter");
    await button(page, "Check the last round").click();
    await button(page, "Next").click();
    await text(page.locator(".replay").getByRole("status")).toBe("A hint is given.");
  });

  it("does not vouch for a seed that this browser did not choose", async () => {
    const player = await casino.player();
    const round = await playMachine(player);
    const page = await casino.launch(player, "deuces-wild");
    await button(page, "Check the last round").click();
    await cards(page.locator(".replay")).toEqual(round.dealt);
    await verdicts(page).toBe("Passed,Passed,Passed");
    await text(page.getByRole("dialog")).toContain("This browser has no record of the seed");
  });

  it("checks the round's proof and the log's signature, and fails a changed one", async () => {
    const player = await casino.player();
    const { id } = await playMachine(player);
    const page = await casino.launch(player, "deuces-wild");
    await button(page, "Check the last round").click();
    await text(page.locator(".log-check")).toContain("its proof and the log’s signature hold");
    const evidence = await player.get(`/rounds/${id}/evidence`);
    const flip = (letter) => (letter === "A" ? "B" : "A");
    for (const part of [/(?<=index \d+\n)./, /.(?=.{20}\n$)/]) {
      await button(page, "Close").click();
      const json = { ...evidence, logProof: evidence.logProof.replace(part, flip) };
      await page.route("**/evidence", (route) => route.fulfill({ json }), { times: 1 });
      await button(page, "Check the last round").click();
      await text(page.locator(".log-check")).toContain("Failed");
    }
  });

  it("fails a round whose answer was changed on its way", async () => {
    const player = await casino.player();
    const page = await casino.launch(player);
    await press(page, "a", "Enter", "Enter", "-", "-");
    const { lastRound } = await headsUp(player);
    const changes = [
      [(round) => round.board.reverse(), "Passed,Passed,Failed,Passed"],
      [(round) => round.seats[0].paid++, "Passed,Passed,Passed,Failed"],
      [(round) => Object.assign(round.fairness, { commitment: "0".repeat(64) }), "Failed,Failed,Passed,Passed"],
      [(round) => round.fairness.clientSeeds.fill("theirs"), "Passed,Failed,Failed"],
    ];
    for (const [change, found] of changes) {
      const round = structuredClone(lastRound);
      change(round);
      await page.route(`**/v1/rounds/${round.id}`, (route) => route.fulfill({ json: { round } }), { times: 1 });
      await button(page, "Check the last round").click();
      await verdicts(page).toContain(found);
      await button(page, "Close").click();
    }
  });
});
