import { describe, expect, it } from "vitest";
import { dayOf } from "../../domain/calendar.ts";
import { croupier } from "../support/cli.ts";
import { manualPage } from "../support/manual.ts";
import { button, euros, text, useCasino } from "./casino.ts";
import { dealHoldem, playHoldem } from "./hands.ts";
import { column, desks, fill, find, row, send, sheet, visit } from "./office-desk.ts";

// A zone in which the day is not UTC's, and midnight is at least an hour away.
const [ZONE, HOURS] = new Date().getUTCHours() < 11 ? ["Etc/GMT+12", -12] : ["Etc/GMT-14", 14];
const casino = useCasino({ reportTimeZone: ZONE, currencies: { EUR: { significantWin: 250_000 } } });
const desk = desks(casino);

const inZone = (iso) => new Date(Date.parse(iso) + HOURS * 3_600_000).toISOString().slice(0, 19);
const voidRound = async ({ id }, reason) =>
  (await casino.server.staff.post(`/admin/rounds/${id}/void`, { reason })).round;
const changes = (page) => column(page, "Event").locator("small");

async function filter(page, fields) {
  await fill(page, fields);
  await button(page, "Filter").click();
}

describe("after voids", () => {
  it("the report by game adds up, and the ledger gives their reasons to staff alone", async () => {
    const player = await casino.player();
    const [kept, undone] = [await playHoldem(player), await playHoldem(player)];
    await voidRound(undone, "Wrong card");
    await voidRound(await dealHoldem(player), "Frozen");
    const [paidKept, paidUndone] = [kept, undone].map(({ seats }) => seats[0].paid);
    const page = await desk("auditor", "reports?report=games");
    const total = (name) => sheet(page, name).locator("tfoot td");
    await text(total("Play by game and rules")).toContain(
      `2|€90.00|${euros(paidKept + paidUndone)}|1|€45.00|${euros(paidUndone)}|`,
    );
    await text(total("Play by game and rules").nth(6)).toContain(euros(4500 - paidKept));
    await text(total("Voided while live, cancelled and still open")).toBe("1|€15.00|€0.00|0|€0.00");
    const { stdout } = await croupier(["report", "games", "--data", casino.data, "--currency", "EUR"]);
    expect(stdout).toMatch(/^Total +2 +90\.00 +[\d.,]+ +45\.00 /m);

    await visit(page, `players/${player.playerId}?view=ledger`);
    await text(column(row(page, /Void.*(Frozen|Wrong card)/), "Why")).toMatch(/^Frozen(\|Wrong card)+$/);
    expect(JSON.stringify(await player.get("/wallet/ledger"))).not.toContain("Frozen");
  });
});

it("a player's history accounts for a deposit in mid-hand, and for a void", async () => {
  const player = await casino.player();
  const round = await dealHoldem(player, { ante: 1000 });
  await casino.server.staff.post(`${player.walletPath}/deposit`, { amount: 50_000, reference: "mid-hand" });
  await player.post(`/holdem/rounds/${round.id}/fold`);
  async function figures() {
    const page = await casino.launch(player);
    await button(page, "History").click();
    await page.getByRole("dialog").getByRole("row").getByRole("button").click();
    return page.locator(".replay .tiles :is(dt, dd)");
  }
  await text(await figures()).toContain("Funds before|€1,000.00|Other money in or out|+€500.00|Funds after|€1,490.00");
  await voidRound(round, "A fault");
  await text(await figures()).toContain(
    "Moved by the void|+€10.00|Other money in or out|+€500.00|Funds after|€1,500.00",
  );
});

it("staff's actions do not make a player look active", async () => {
  const player = await casino.player();
  const page = await desk("auditor", `players/${player.playerId}`);
  await text(page.locator("h1 + span")).toContain("has never played");
  await playHoldem(player);
  const { lastRoundAt } = await casino.server.staff.get(`/admin/players/${player.playerId}`);
  await casino.server.staff.post(`/admin/players/${player.playerId}/exclude`, { days: 7, reason: "Asked" });
  await page.reload();
  await text(page.locator("h1 + span")).toContain(`last played ${inZone(lastRoundAt).replace("T", " ")} ${ZONE}`);
});

describe("the list of rounds", () => {
  it("shows the time that it is filtered by, in the books' zone, and an id that can be searched for", async () => {
    const round = await playHoldem(await casino.player());
    const page = await desk("auditor", "rounds");
    const minute = inZone(round.endedAt).slice(0, 16);
    await filter(page, { "Ended from": minute, To: minute });
    const own = row(page, round.id);
    await text(column(own, "Ended")).toBe(inZone(round.endedAt).replace("T", " "));
    const shown = await column(own, "Round").innerText();
    const inUtc = round.endedAt.slice(0, 16);
    await filter(page, { "Ended from": inUtc, To: inUtc });
    await page.getByText("No rounds were found.").waitFor();
    await find(page, shown);
    await text(page.locator("dt:text-is('Round') + dd")).toBe(round.id);
  });
});

describe("significant events", () => {
  it("tell a limit's rise, lifting and their cancellations apart", async () => {
    const { playerId } = await casino.player();
    const terms = { currency: "EUR", kind: "loss", period: "day", reason: "Asked" };
    for (const amount of [10_000, 30_000, 5000, null, 5000])
      await casino.server.staff.post(`/admin/players/${playerId}/setLimit`, { ...terms, amount });
    const page = await desk("auditor", `events?playerId=${playerId}`);
    const told = async () =>
      (await changes(page).allTextContents()).map((each) => each.replace(/ at [-\d :]+$/, " later")).reverse();
    await expect
      .poll(told)
      .toEqual(
        [
          "none → €100.00",
          "stays €100.00 · the rise to €300.00 takes effect later",
          "€100.00 → €50.00 · the rise to €300.00 is cancelled",
          "stays €50.00 · the lifting takes effect later",
          "stays €50.00 · the lifting is cancelled",
        ].map((each) => `Losses per day, the operator’s limit: ${each}`),
      );
  });

  it("are filtered by member of staff, by a type from a list, and by a day of the books", async () => {
    const { playerId } = await casino.player();
    await casino.server.staff.post(`/admin/players/${playerId}/suspend`, { reason: "Not Olga" });
    const page = await desk("operator", `players/${playerId}`);
    await button(page, "Reinstate…").click();
    await send(page, { Reason: "Cleared" });
    await page.locator(".done p").waitFor();
    await visit(page, "events");
    const today = dayOf(Date.now(), ZONE);
    await filter(page, { From: `${today}T00:00`, To: `${today}T23:59`, "Member of staff": "olga" });
    await text(column(page, "Why")).toBe("Cleared");
    await filter(page, { "Member of staff": "", Type: "Setting changed" });
    await text(changes(page)).toContain("EUR significant win: €2,500.00");

    const manual = manualPage("auditing/books.md");
    const [section] = /^## Significant events\n.*?\n## /ms.exec(manual);
    const documented = [...section.matchAll(/^\| (`(?!type`).*?) \|/gm)].flatMap(([, types]) => types.match(/[\w-]+/g));
    const offered = await page.getByLabel("Type").evaluate(({ options }) => [...options].map(({ value }) => value));
    expect(documented).toContain("large-win");
    expect(offered).toEqual(expect.arrayContaining(documented));
  });
});

it("refuses an export for a player who has never been seen", async () => {
  const page = await desk("auditor", "exports");
  await button(page, "Start an export…").click();
  await send(page, { "Player id": "playr-1", Reason: "Audit" });
  await text(page.getByRole("alert")).toContain("has never been seen");
  expect((await casino.server.staff.get("/admin/exports")).items).toEqual([]);
});

it("words a table's errors in money and in the form's labels", async () => {
  const page = await desk("operator", "tables");
  await button(page, "Open a table…").click();
  await send(page, { Name: "Salon", "Smallest bonus": "50", Reason: "New" });
  await text(page.getByRole("alert")).toBe(
    "“Smallest bonus (EUR)” must not be over “Largest bonus (EUR)”, and €50.00 is over €25.00.",
  );
  await send(page, { "Largest bonus": "2000000" });
  await text(page.getByRole("alert")).toBe("“Largest bonus (EUR)” must be at most €1,000,000.00.");
});
