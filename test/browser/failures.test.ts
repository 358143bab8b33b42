import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loseAnswer, startCasino } from "../platforms/casino.ts";
import { button, goTo, holdNext, press, ready, text, useCasino } from "./casino.ts";
import { playMachine } from "./hands.ts";

const casino = useCasino();
const alerts = (page) => text(page.getByRole("alert"));
const waiting = (page) => text(page.locator(".waiting"));
const refuse = (route) => route.fulfill({ status: 400, json: { code: "invalid-request", detail: "No." } });

const isInView = (locator) =>
  expect.poll(() =>
    locator.evaluate((part) => {
      const { left, right, bottom } = part.getBoundingClientRect();
      return part.contains(document.elementFromPoint((left + right) / 2, bottom - 3));
    }),
  );

describe("with a casino's wallet", () => {
  let platform;
  beforeAll(async () => {
    platform = await startCasino();
  });
  afterAll(() => platform.stop());

  it("one press is one bet, and the player hears of the wait and of its end", async () => {
    const player = await platform.launch();
    const launch = { game_code: "deuces-wild", currency: "EUR", user: player.user, token: player.secret };
    const { pathname, hash } = new URL((await platform.ask("/game/url", launch)).body.url);
    const page = await casino.open(platform.url + pathname + hash);
    const asked = new Promise((resolve) => platform.wallet.next("bet", resolve));
    await ready(page);
    await button(page, "Deal").click();
    const call = await asked;
    await waiting(page).toBe("Waiting for the casino…");
    loseAnswer(call);
    await alerts(page).toBe("The casino did not confirm your bet, so nothing was staked. You can try again.");
    await waiting(page).toBe("");
    await platform.work(60);
    expect([player.transactions().map(({ kind }) => kind), player.gain()]).toEqual([["bet", "rollback"], 0]);

    platform.wallet.next("bet", "RS_ERROR_USER_DISABLED");
    await press(page, "Enter");
    await alerts(page).toContain("Your casino does not allow you this bet, so nothing was staked. Ask its support");
  });
});

it("a connection that hangs is named, whether on a press or on a read", async () => {
  const page = await casino.launch(await casino.player());
  for (const [url, cause] of [
    ["**/placeAnte", () => page.keyboard.press("a")],
    ["**/tables/heads-up", () => page.evaluate(() => dispatchEvent(new Event("online")))],
  ]) {
    await ready(page);
    const request = await holdNext(page, url);
    await cause();
    await waiting(page).toBe("Waiting for the server…");
    await (await request()).continue();
    await waiting(page).toBe("");
  }
});

it("the balance shows coins that left the meter after the page had read it", async () => {
  const player = await casino.player();
  await player.post("/deuces-wild/machine/insertCoins", { amount: 10_000 });
  const page = await casino.launch(player);
  await text(page.locator(".balance")).toBe("€900.00");
  await player.post("/deuces-wild/machine/coinsOut");
  await text(page.locator(".balance")).toBe("€1,000.00");

  await player.post("/deuces-wild/machine/insertCoins", { amount: 10_000 });
  const emptyFirst = (route) => player.post("/deuces-wild/machine/coinsOut").then(() => route.continue());
  const before = (blank) => blank.route("**/deuces-wild/machine", emptyFirst, { times: 1 });
  const reloaded = await casino.open(`/#token=${player.token}&game=deuces-wild`, { before });
  await text(reloaded.locator(".meter-figure")).toBe("1|0|0");
  await text(reloaded.locator(".balance")).toBe("€1,000.00");
});

it("a limit or an exclusion that fails says so beside its button, on a phone", async () => {
  const page = await casino.launch(await casino.player(), undefined, { viewport: { width: 375, height: 553 } });
  await button(page, "Limits").click();
  await page.route("**/setLimit", refuse);
  await page.getByLabel("Amount").fill("50");
  await button(page, "Set limit").click();
  await isInView(page.getByText("Your limit has not been changed.")).toBe(true);

  const held = await holdNext(page, "**/exclude");
  await page.getByRole("checkbox").check();
  await button(page, "Exclude me").click();
  await isInView(page.getByRole("dialog").getByText("Waiting for the server…")).toBe(true);
  await refuse(await held());
  await isInView(page.getByText("You have not been excluded.")).toBe(true);
  await isInView(button(page, "Exclude me")).toBe(true);

  // It goes through, and every answer is lost.
  await page.route("**/exclude", (route) => route.fetch().then(() => route.abort()));
  await button(page, "Exclude me").click();
  await isInView(page.getByRole("dialog").getByText("You are excluded from play.")).toBe(true);
  await text(page.getByRole("dialog")).not.toMatch(/not been (excluded|extended)/);
});

it("a failed fairness check says what failed, and a proof that cannot be loaded is tried again", async () => {
  const player = await casino.player();
  const round = await playMachine(player);
  const page = await casino.launch(player, "deuces-wild");
  await page.route(`**/v1/rounds/${round.id}`, (route) => route.fulfill({ json: { round: { ...round, paid: 1 } } }));
  await page.route("**/evidence", refuse);
  await button(page, "Check the last round").click();
  await alerts(page).toContain("This round has failed the check.");
  await text(page.locator(".checks li").last()).toBe("The payout is not what the rules give for these cards and bets.");
  await text(page.locator(".log-check")).toContain("signed log could not be loaded. Trying again.");
  await page.unroute("**/evidence");
  await text(page.locator(".log-check")).toContain("its proof and the log’s signature hold");
});

it("a player who may not bet is told why, and is not asked for chips", async () => {
  const player = await casino.player();
  const page = await casino.launch(player, "deuces-wild");
  await text(page.getByRole("status")).toBe("Insert chips to play.");
  await button(page, "Limits").click();
  await page.getByLabel("Amount").fill("0.10");
  await button(page, "Set limit").click();
  await page.locator(".limit-list b").waitFor();
  await button(page, "Close").click();
  await text(page.getByRole("status")).toBe("This round could pass one of your limits.");
  await press(page, "Enter");
  await alerts(page).toContain("Losses per day: €0.10 left until");

  await player.post("/protection/exclude", { days: 1 });
  await page.reload();
  await text(page.getByRole("status")).toBe("You are excluded from play.");
  await goTo(page, "holdem");
  await text(page.getByRole("status")).toBe("You are excluded from play.");
});

it("too little money leads to the cashier, and the notice goes once money has come", async () => {
  const player = await casino.player({ balance: 150 });
  const page = await casino.open(`/#token=${player.token}&depositUrl=https://casino.example/cashier`);
  await press(page, "a");
  await alerts(page).toContain("you have €1.50");
  await button(page.locator(".notices"), "Deposit").waitFor();
  await casino.server.staff.post(`${player.walletPath}/deposit`, { amount: 5000, reference: "more" });
  await text(page.locator(".balance")).toBe("€51.50");
  await alerts(page).toBe("");
});
