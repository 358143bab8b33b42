import { afterAll, describe, expect, it } from "vitest";
import { verdict } from "../support/callers.ts";
import { button, DESKTOP, flaws, PHONE, text, useCasino } from "./casino.ts";
import { dealHoldem, playHoldem, playMachine } from "./hands.ts";
import { act, column, desks, fill, find, link, row, send, sheet, tile, visit } from "./office-desk.ts";
import { startPartner } from "./office-partner.ts";

const partner = await startPartner();
afterAll(partner.stop);
const casino = useCasino({
  ...partner.config,
  currencies: { JPY: {}, KWD: {} },
  significantTransfer: 500_000,
  approvedSoftware: { digest: "0".repeat(64) },
});
const desk = desks(casino);

const ante = async (player) => verdict(await player.tryPost("/holdem/tables/heads-up/placeAnte", { ante: 1000 }));

/** Finds the latest acts of one person among the significant events, given oldest first as `[event, why]`. */
async function expectRecorded(page, who, acts) {
  await link(page.getByRole("navigation", { name: "Sections" }), "Significant events").click();
  await page.getByRole("heading", { level: 1, name: "Significant events" }).waitFor();
  const own = page.locator("tbody tr", { has: page.locator(`td[data-label=Who]:has(:text-is("${who}"))`) });
  const latest = async () =>
    (await own.locator("td[data-label=Event] b, td[data-label=Why]").allTextContents()).slice(0, 2 * acts.length);
  await expect.poll(latest).toEqual(acts.toReversed().flat());
}

describe("an operator's shift", () => {
  it("opens, changes and closes a table, in a currency without decimals", async () => {
    const page = await desk("operator");
    await button(page, "Open a table…").click();
    await send(page, { Name: "Sakura", Currency: "JPY", "Smallest ante": "500.5", Reason: "Launch night" });
    await text(page.getByRole("alert")).toContain("“500.5” is not a clear amount of JPY");
    await send(page, { "Smallest ante": "500", "Largest ante": "400" });
    await text(page.getByRole("alert")).toMatch(/^[^`]*(Smallest|Largest) ante[^`]*$/);
    await send(page, { "Largest ante": "9000" });
    const table = row(sheet(page, "tables"), "Sakura");
    await text(column(table, "Ante")).toBe("¥500 – ¥9,000");

    const terms = { Name: "Sakura II", "Seconds to act": "25", "Largest ante": "20000", Reason: "Asked for" };
    await act(page, button(table, "Change…"), terms, "from its next round");
    await text(column(table, "Ante")).toBe("¥500 – ¥20,000");
    expect((await casino.server.staff.get("/admin/tables?currency=JPY")).items).toMatchObject([
      { name: "Sakura II", actionSeconds: 25, waitSeconds: 20, limits: { minAnte: 500, maxAnte: 20_000 } },
    ]);
    await act(page, button(table, "Close…"), { Reason: "Quiet" }, "is closed");
    await table.waitFor({ state: "detached" });

    await expectRecorded(page, "olga", [
      ["Table opened", "Launch night"],
      ["Table changed", "Asked for"],
      ["Table closed", "Quiet"],
    ]);
    await text(row(page, "Table changed")).toContain("largest ante: ¥9,000 → ¥20,000");
    await link(row(page, "Table closed"), /^Table /).click();
    await text(column(page, "Status")).toBe("closed");
  });

  it("switches a game and all play off and on, and voids an open round from the floor", async () => {
    const [player, stuck] = [await casino.player(), await casino.player()];
    await dealHoldem(stuck);
    const page = await desk("operator");
    const switches = page.getByRole("list", { name: "Switches" });
    const [game, all] = [/^Deuces Wild/, /^All play/].map((hasText) => switches.locator("li", { hasText }));
    await act(page, button(game, "Switch off…"), { Reason: "Odd returns" }, "Deuces Wild is switched off");
    await text(game).toContain("by olga: Odd returns");
    await act(page, button(all, "Switch off…"), { Reason: "Regulator’s order" }, "All play is switched off");
    await expect.poll(() => ante(player)).toBe("409 game-disabled");
    await act(page, button(all, "Switch on…"), { Reason: "Order lifted" }, "All play is switched on");
    await text(switches.locator(".badge")).toBe("on|on|off");
    await act(page, button(game, "Switch on…"), { Reason: "It was luck" }, "Deuces Wild is switched on");
    await button(row(sheet(page, "open rounds"), stuck.playerId), "Void…").click();
    await sheet(page, "What the void moves").waitFor();
    await send(page, { Reason: "Frozen" });
    await text(page.locator(".done")).toBe("The round is voided.");
    expect(await stuck.funds()).toMatchObject({ balance: 100_000 });
    await expect.poll(() => ante(player)).toBe("200");

    await expectRecorded(page, "olga", [
      ["Game disabled", "Odd returns"],
      ["Play disabled", "Regulator’s order"],
      ["Play enabled", "Order lifted"],
      ["Game enabled", "It was luck"],
      ["Void", "Frozen"],
    ]);
  });

  it("adjusts, limits, suspends, excludes and reinstates a player", async () => {
    const player = await casino.player({ currency: "KWD" });
    const page = await desk("operator", `players/${player.playerId}`);
    await button(page, "Adjust…").click();
    await send(page, { Direction: "debit", Amount: "1,000", Reference: "case-1", Reason: "Goodwill" });
    await text(page.getByRole("alert")).toBe("“1,000” can be read in two ways. Type 1000 or 01,000.");
    await send(page, { Amount: "200" });
    await text(page.getByRole("alert")).toBe("This needs KWD 200.000, and the balance has KWD 100.000.");

    // The first answer is lost for good, and the form is sent again.
    await page.route("**/adjust", async (route) => route.fetch().then(() => route.abort()));
    await send(page, { Direction: "credit", Amount: "2,5" });
    await text(page.getByRole("alert")).toContain("may or may not have gone through");
    await page.unrouteAll();
    await send(page, {});
    await text(tile(page, "Balance")).toBe("KWD 102.500");

    await act(page, "Set a limit…", { Kind: "loss", Period: "week", Amount: "50", Reason: "Review" }, "50.000");
    await text(column(sheet(page, "limits"), "Left")).toBe("KWD 50.000");
    await act(page, "Lift…", { Reason: "Reviewed" }, "The change takes effect at");
    await act(page, "Suspend…", { Reason: "Chargeback" }, "is suspended");
    await text(page.locator(".notice")).toMatch(/^Suspended\. By olga at .* UTC: Chargeback$/);
    expect(await ante(player)).toBe("422 suspended");
    await act(page, "Exclude…", { Days: "30", Reason: "By phone" }, "is excluded until");
    await act(page, "Reinstate…", { Reason: "Paid" }, "They stay excluded");
    await page.getByLabel("Another currency").selectOption("GBP");
    await text(tile(page, "Balance")).toBe("£0.00");
    await text(page.locator(".notice")).toMatch(/^Excluded until .* By olga at .* UTC: By phone$/);
    expect(await ante(player)).toBe("422 excluded");

    await expectRecorded(page, "olga", [
      ["Adjustment", "Goodwill"],
      ["Limit set", "Review"],
      ["Limit set", "Reviewed"],
      ["Suspended", "Chargeback"],
      ["Excluded", "By phone"],
      ["Reinstated", "Paid"],
    ]);
  });

  it("names the player that a mistyped id may mean, and acts on the new id only when told to", async () => {
    await casino.server.player({ playerId: "renée" });
    const page = await desk("operator");
    await find(page, "Renee");
    await link(page, "renée").waitFor();
    await link(page, "Open it as a new player").click();
    await text(page.locator(".notice")).toContain("Did you mean renée?");
    await button(page, "Suspend…").click();
    await text(page.getByRole("dialog")).toContain("I want to act on it, not on “renée”.");
    await send(page, { "The id": true, Reason: "Another person" });
    await page.getByText("Suspended.", { exact: true }).waitFor();
  });

  it("asks before acting on an id that has never been seen, and skips the webhook item that it causes", async () => {
    partner.rejects = ({ data }) => data.playerId === "Stranger";
    const page = await desk("operator");
    await find(page, "Stranger");
    await link(page, "Open it as a new player").click();
    await text(page.locator(".notice")).toContain("This id has never been seen.");
    await button(page, "Exclude…").click();
    await send(page, { "For good": true, Reason: "On the register" });
    expect((await casino.server.staff.get("/admin/players/Stranger")).exclusion).toBeNull();
    await send(page, { "The id": true });
    await page.getByText("Excluded for good.", { exact: true }).waitFor();

    await expect.poll(async () => (await casino.server.staff.get("/admin/webhooks")).items[0].lastError).not.toBeNull();
    await visit(page, "floor");
    await text(link(page, /^Failing webhooks/)).toBe("Failing webhooks 1");
    await act(page, button(sheet(page, "failing webhooks"), "Skip…"), { Reason: "Unknown there" }, "skipped");
    await text(link(page, /^Failing webhooks/)).toBe("Failing webhooks 0");
    partner.rejects = () => false;
    partner.items.length = 0;
    await link(page, "System").first().click();
    await act(page, "Rotate…", { Reason: "Yearly" }, "has a new secret");
    await act(page, "Rewind…", { Reason: "They lost a day" }, "is rewound");
    await expect.poll(() => partner.items.map(({ data }) => data.playerId)).toContain("Stranger");

    await expectRecorded(page, "olga", [
      ["Excluded", "On the register"],
      ["Webhook item skipped", "Unknown there"],
      ["Webhook secret rotated", "Yearly"],
      ["Webhook rewound", "They lost a day"],
    ]);
  });

  it("retries one stuck transaction, resolves another, and changes our key", async () => {
    partner.answerToWins = "RS_ERROR_USER_DISABLED";
    for (const user of ["ann", "bob"]) await playMachine(await partner.player(casino.server, user));
    const page = await desk("operator");
    const of = (user) => row(sheet(page, "stuck transactions"), `acme:${user}`);
    await text(link(page, /^Stuck transactions/)).toBe("Stuck transactions 2");
    await button(of("ann"), "Retry…").click();
    await send(page, { Reason: "Enabled again" });
    await text(page.getByRole("dialog").getByRole("alert")).toContain("The retry failed, and the win is still stuck");
    await text(page.locator(".done")).toBe("");
    partner.answerToWins = "RS_OK";
    await send(page, {});
    await text(page.locator(".done")).toContain("The win is confirmed");
    await link(page, "Casinos").first().click();
    await link(page, "1 stuck").click();
    await act(page, button(of("bob"), "Resolve…"), { Reason: "Paid by hand" }, "settled by hand");
    await page.getByText("No stuck transactions were found.").waitFor();
    await link(page, "Connection").click();
    await act(page, "Publish a new key…", { Reason: "Yearly" }, "is published");
    await act(page, "Switch to it…", { Reason: "They have it" }, "signed with the new key");

    await expectRecorded(page, "olga", [
      ["Platform transaction retried", "Enabled again"],
      ["Platform transaction resolved", "Paid by hand"],
      ["Platform key published", "Yearly"],
      ["Platform key switched", "They have it"],
    ]);
    await link(page, "acme:bob").first().click();
    await text(tile(page, "Balance")).toContain("Kept by acme");
    expect(await button(page, "Adjust…").count()).toBe(0);

    await playMachine(await casino.player());
    await visit(page, "reports?period=life-to-date");
    await page.getByRole("combobox", { name: "Casino" }).selectOption("acme");
    await text(page.locator(".period")).toContain("EUR at acme");
    await text(tile(page, "Rounds")).toBe("2");
  });
});

describe("a cashier's shift", () => {
  it("deposits once for a reference, closes sessions, and pays out everything", async () => {
    const player = await casino.player();
    await player.post("/deuces-wild/machine/insertCoins", { amount: 500 });
    const page = await desk("cashier", `players/${player.playerId}`);
    await act(page, "Deposit…", { Amount: "6000", Reference: "psp/1?" }, "Deposited €6,000.00");
    await act(page, "Deposit…", { Amount: "6000", Reference: "psp/1?" }, "nothing more has moved");
    await act(page, "Close sessions…", { Reason: "Lost phone" }, "The balance is €7,000.00");
    expect(await ante(player)).toBe("401 token-expired");
    await act(page, "Withdraw…", { "The whole balance": true, Reference: "out" }, "Withdrew €7,000.00");

    await link(page, "Statement").click();
    await text(tile(page, "Withdrawals")).toBe("-€7,000.00");
    await link(page, "Ledger").click();
    await fill(page, { "Or a reference": "psp/1? " });
    await button(page, "Filter").click();
    await text(page.locator("td:is([data-label=Amount], [data-label=Who])")).toBe("+€6,000.00|carl");
    await link(page, "System").click();
    await button(page, "Secret…").click();
    expect(await page.getByLabel("Secret", { exact: true }).inputValue()).toMatch(/^whsec_/);
    await page.keyboard.press("Escape");

    await expectRecorded(page, "carl", [
      ["Large deposit", ""],
      ["Sessions closed", "Lost phone"],
      ["Large withdrawal", ""],
    ]);
  });
});

describe("an auditor's shift", () => {
  it("checks the software, and finds the failure recorded", async () => {
    const page = await desk("auditor");
    await link(page, "See the digests").click();
    await button(page, "Check now").click();
    await text(page.locator(".outcome").getByRole("alert")).toContain("not the approved one");
    await expectRecorded(page, "aida", [["Software check failed", expect.stringMatching(/approved/)]]);
  });

  it("sees how far the standing audit has got", async () => {
    const page = await desk("auditor");
    await link(page, "System").first().click();
    await text(page.getByRole("row", { name: /All commits/ })).toMatch(/Ok.*Commits: [1-9]/is);
  });
});

describe("every page", () => {
  let places;
  /** Puts something into each list, and gives the pages that show them. */
  async function everyPlace() {
    if (places) return places;
    const { staff } = casino.server;
    const player = await casino.player({ playerId: "someone.with.a.long.address@mail.casino.example" });
    const round = await playHoldem(player);
    await dealHoldem(player);
    await staff.post("/admin/tables", { name: "The high rollers’ room upstairs", currency: "EUR" });
    const [at, reason] = [`/admin/players/${player.playerId}`, "A reason that runs on. ".repeat(4)];
    await staff.post(`${at}/setLimit`, { currency: "EUR", kind: "loss", period: "day", amount: 9000, reason });
    await staff.post(`${at}/exclude`, { days: 7, reason });
    partner.answerToWins = "RS_ERROR_USER_DISABLED";
    await playMachine(await partner.player(casino.server, "cy"));
    const ofPlayer = ["", "?view=ledger", "?view=statement"].map((view) => `players/${player.playerId}${view}`);
    const sections = ["floor", "rounds", "tables", "events", "casinos", "reports", "exports", "system"];
    const ofCasino = ["statement", "stuck", "connection", "history"].map((view) => `casinos/acme?view=${view}`);
    places = [...sections, ...ofCasino, `rounds/${round.id}`, ...ofPlayer];
    return places;
  }

  async function show(page, place) {
    await visit(page, "find?q=-");
    await page.getByRole("heading", { name: "Nothing found" }).waitFor();
    await visit(page, place);
    await page.getByRole("heading", { name: "Nothing found" }).waitFor({ state: "detached" });
    await expect.poll(() => page.getByText(/^Loading/).count(), { interval: 20 }).toBe(0);
    expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  }

  it.each([
    ["auditor", ["Check now", "Download all data…", "Start an export…"]],
    ["cashier", ["Close sessions…", "Deposit…", "Secret…", "Withdraw…"]],
  ])("offers the %s only what that role may do", async (role, offers) => {
    const page = await desk(role);
    const seen = new Set();
    for (const place of await everyPlace()) {
      await show(page, place);
      for (const name of await button(page, /(?<!Reply text)…$|^Check now/).allTextContents()) seen.add(name);
    }
    expect([...seen].sort()).toEqual(offers);
  });

  it.each([
    ["desktop", DESKTOP],
    ["phone", PHONE],
  ])("gives axe nothing to find, and fits a %s", async (_, viewport) => {
    const page = await desk("operator", "floor", { viewport });
    const found = [];
    for (const place of await everyPlace()) {
      await show(page, place);
      found.push(...(await flaws(page)).map((flaw) => `${place}: ${flaw}`));
      // Nothing may hide beyond a table's edge either.
      const cut = await page
        .locator(".scroller")
        .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel));
      found.push(...cut.map((name) => `${place}: ${name} scrolls`));
    }
    await show(page, "floor");
    for (const offer of ["Open a table…", "Void…"]) {
      await button(page, offer).first().click();
      found.push(...(await flaws(page)).map((flaw) => `${offer}: ${flaw}`));
      await button(page, "Cancel").click();
    }
    expect(found).toEqual([]);
  });
});
