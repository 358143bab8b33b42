import { describe, expect, it } from "vitest";
import { button, cards, euros, goTo, outOfSight, press, ready, SCREENS, text, useCasino } from "./casino.ts";
import { machine } from "./hands.ts";

const casino = useCasino();
const alerts = (page) => text(page.getByRole("alert"));
const news = (page) => text(page.locator(".table-news"));

describe.each(SCREENS)("the page says what is so, on %s", (name, screen) => {
  it("at a shared table", async () => {
    const [player, leaver, third] = [await casino.player(), await casino.player(), await casino.player()];
    const page = await casino.launch(player, "tables", screen);
    const table = await casino.openTable({ name, waitSeconds: 60 });
    const path = `/holdem/tables/${table.id}`;
    const act = async (who, move, body) => who.post(`/holdem/rounds/${(await who.get(path)).round.id}/${move}`, body);
    for (const other of [leaver, third]) await other.post(`${path}/join`);
    for (const other of [leaver, third]) await other.post(`${path}/placeAnte`, { ante: 1000 });
    for (const other of [leaver, third]) await act(other, "deal");
    await act(leaver, "bet", { street: "flop" });
    await leaver.post(`${path}/leave`);

    // The lobby learns of the table by itself. The newcomer gets seat 1, and not the hand that was left there.
    await button(page.getByRole("listitem").filter({ hasText: name }), "Take a seat").tap();
    const [own, other] = [1, 2].map((seat) => page.locator(`.seat[data-seat="${seat}"]`));
    await text(own).toBe("YouWaiting");
    await cards(own).toEqual([]);
    await act(third, "fold");
    await text(other.locator(".seat-money")).toBe("−10");
    await text(own).toBe("YouWaiting");

    await third.post(`${path}/sameBet`);
    await news(page).toBe("Bets are open for the next round. Place yours now.");
    await third.post(`${path}/leave`);
    await text(page.getByRole("timer")).toBe("");
    await press(page, "a", "Enter");
    await page.context().setOffline(true);
    await alerts(page).toMatch(/^The connection is lost\..* The table’s clock keeps running/);
    await page.context().setOffline(false);
    await alerts(page).toBe("");

    await button(page, "Leave table").tap();
    await text(page.getByRole("dialog")).toContain("the system folds it at the flop");
    await button(page, "Stay").tap();
    await press(page, "-");
    await news(page).toBe("You can bet on the next round.");
    await player.post(`${path}/leave`);
    await news(page).toBe("You no longer have a seat. A seat is freed after 10 minutes without a bet.");
  });

  it("at the machine, and of limits", async () => {
    const player = await casino.player();
    await player.post("/deuces-wild/machine/insertCoins", { amount: 500 });
    const before = (blank) => Promise.all([screen.before?.(blank), blank.clock.install()]);
    const page = await casino.launch(player, "deuces-wild", { ...screen, before });
    // A hold that never reaches the server is never marked as held.
    await page.route("**/hold", (route) =>
      route.request().postDataJSON().positions.includes(1) ? route.abort() : route.continue(),
    );
    await press(page, "Enter", "1");
    await page.keyboard.press("2");
    await text(page.locator(".held-mark")).toBe("Held|…|||");
    await text(page.locator(".held-mark")).toBe("Held||||");
    await alerts(page).toBe("");

    await page.clock.fastForward("01:01:00");
    await press(page, "Enter");
    await page.getByRole("dialog", { name: "Reality check" }).waitFor();
    expect(await outOfSight(page.locator(".screen-cards .card"))).toEqual([]);
    await button(page, "Keep playing").tap();
    const result = await page.getByRole("status").textContent();
    await press(page, "b");
    const { lastRound } = await machine(player);
    await cards(page.locator(".screen-cards")).toEqual(lastRound.cards);
    await text(page.getByRole("status")).toBe(result);

    await button(page, "Check the last round").tap();
    const figures = [euros(25), 1, ...[25, lastRound.paid, 100_000, 99_975 + lastRound.paid].map(euros)];
    await text(page.locator(".replay .tiles dd")).toBe(figures.join("|"));
    await button(page, "Close").tap();
    await button(page, "Rules").tap();
    await text(page.getByRole("dialog")).not.toMatch(/fold/i);

    const { staff } = casino.server;
    const inDollars = await casino.server.player({ playerId: player.playerId, currency: "USD" });
    const limit = { kind: "loss", period: "week" };
    await player.post("/protection/setLimit", { ...limit, amount: 9000 });
    await staff.post(`/admin/players/${player.playerId}/setLimit`, {
      ...limit,
      amount: 5000,
      currency: "EUR",
      reason: "Care",
    });
    await player.post("/protection/exclude", { days: 1 });
    await page.reload();
    await text(page.locator(".restrictions")).toContain("You are excluded from play. This lasts until");
    await button(page, "Limits").tap();
    await text(page.locator(".limit-list li")).toMatch(
      /^Losses: €90\.00 per weekYour own limit .*Lift\|Losses: €50\.00 per weekSet by the casino (?!.*Lift)/,
    );
    await text(page.getByRole("dialog")).toContain("These limits cover your play in EUR");

    const dollarPage = await casino.launch(inDollars, "deuces-wild", screen);
    await button(dollarPage, "Limits").tap();
    await text(dollarPage.locator(".limit-list li")).toMatch(
      /^Losses: this currency is closed by the limit in EUR\. It opens 24 hours after .*\|.* only it can open/,
    );

    const newTab = await page.context().newPage();
    await newTab.goto(casino.server.url);
    await alerts(newTab).toContain("You are not signed in here.");
    await button(newTab, "Play as a guest, with play money").tap();
    await text(newTab.locator(".balance")).toBe("FUN 1,000.00");
  });
});

describe.each(SCREENS)("on %s, the page", (_, screen) => {
  it("tells a guest whose session has lapsed that the hand is not kept", async () => {
    const page = await casino.open("/", screen);
    await press(page, "a", "Enter");
    await button(page, "History").click();
    await casino.server.staff.post(
      `/admin/players/${await page.locator("dialog code").textContent()}/wallets/FUN/closeSessions`,
    );
    await button(page, "Close").click();
    await press(page, "Enter");
    await alerts(page).toBe("Your session has ended. A guest’s play money and open hand end with it.");
    await page.evaluate(() => localStorage.setItem("croupier.guest", "lapsed"));
    await page.reload();
    await alerts(page).toContain("You are a new guest");
  });

  it("says that a player is suspended, and that a table is closed, before any bet", async () => {
    const [player, table] = [await casino.player(), await casino.openTable()];
    const page = await casino.launch(player, `tables/${table.id}`, screen);
    await casino.server.staff.post(`/admin/tables/${table.id}/close`, { reason: "Quiet" });
    await news(page).toContain("This table is closed.");
    expect(await button(page, "Take a seat").count()).toBe(0);
    await casino.server.staff.post(`/admin/players/${player.playerId}/suspend`, { reason: "Checks" });
    await page.reload();
    await text(page.locator(".restrictions")).toContain("The casino has suspended your account.");
  });

  it("says whom the deal waits for after a quick Rebet", async () => {
    const table = await casino.openTable({ waitSeconds: 60 });
    const path = `/holdem/tables/${table.id}`;
    const players = [await casino.player(), await casino.player()];
    for (const each of players)
      await each.post(`${path}/join`).then(() => each.post(`${path}/placeAnte`, { ante: 500 }));
    const { round } = await players[0].get(path);
    for (const move of ["deal", "fold"])
      for (const each of players) await each.post(`/holdem/rounds/${round.id}/${move}`);
    const page = await casino.launch(players[0], `tables/${table.id}`, screen);
    await button(page, "Rebet 5").click();
    await news(page).toBe("The deal waits for the other players to bet.");
  });
});

describe("the page", () => {
  it("makes at most two requests in any 30 seconds while it waits, and still shows a move at once", async () => {
    const table = await casino.openTable();
    const [player, other] = [await casino.player(), await casino.player()];
    const page = await casino.launch(player, undefined, { before: (blank) => blank.clock.install() });
    await goTo(page, `tables/${table.id}`);
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 2000));
    // With the page's clock stopped, only a push can bring this.
    await other.post(`/holdem/tables/${table.id}/join`);
    await text(page.locator('.seat[data-seat="1"] .seat-plate span')).toBe("Waiting");
    await page.waitForTimeout(300);

    const sentAt = [];
    let seconds = 0;
    page.on("request", () => sentAt.push(seconds));
    for (; seconds < 100; seconds += 2) await page.clock.runFor(2000).then(() => page.waitForTimeout(40));
    expect(sentAt.length).toBeGreaterThan(0);
    expect(
      sentAt.filter((at, index) => sentAt[index + 2] - at < 30),
      sentAt.join(),
    ).toEqual([]);
  });

  it.each(["es-ES", "pt-BR"])("fits small and short screens in %s with a wide font", async (locale) => {
    const player = await casino.player({ currency: "FUN" });
    const table = await casino.openTable({ currency: "FUN" });
    await player.post(`/holdem/tables/${table.id}/join`);
    const page = await casino.launch(player, `tables/${table.id}`, { locale });
    await page.evaluate(() => {
      for (const font of ["--sans", "--serif"])
        document.documentElement.style.setProperty(font, '"DejaVu Sans", Verdana');
      document.body.style.letterSpacing = "0.04em";
    });
    async function inspect(what) {
      for (const [width, height] of [
        [360, 640],
        [390, 780],
        [640, 360],
        [1024, 500],
        [1366, 768],
      ]) {
        await page.setViewportSize({ width, height });
        const broken = await page.evaluate(() =>
          [
            ...document.querySelectorAll(
              "dialog, button, .tabs a, .printed, .meters > div, .hand-name, .hand-category, .seat, .spot, .pay-table",
            ),
          ]
            .filter((part) => {
              const { left, right } = part.getBoundingClientRect();
              const boxed = part.matches("dialog, .button, .key, .meters > div");
              const spills =
                part.scrollWidth > part.clientWidth + 1 ||
                (!part.matches("dialog") && part.scrollHeight > part.clientHeight + 1);
              return !part.closest(".scroller") && (left < 0 || right > innerWidth || (boxed && spills));
            })
            .map((part) => part.textContent),
        );
        expect(broken, `${what} at ${width}×${height}`).toEqual([]);
      }
    }
    await press(page, "a", "b", "Enter");
    await inspect("a hand");
    await press(page, "Enter", "-", "-");
    await inspect("a result");
    for (const panel of [0, 1, 2]) {
      await page.locator(".tools button").nth(panel).click();
      await page.locator("dialog :is(.tiles, .sheet)").first().waitFor();
      await inspect(`panel ${panel}`);
      await page.keyboard.press("Escape");
    }
    await goTo(page, "deuces-wild");
    await page.locator(".rack-chip").last().click();
    await ready(page);
    await inspect("the machine");
  });
});
