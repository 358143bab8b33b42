import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { croupier } from "../support/cli.ts";
import { button, DESKTOP, euros, flaws, PHONE, text, useCasino } from "./casino.ts";
import { playMachine } from "./hands.ts";
import { act, column, fill, find, link, row, saved, send, sheet, tile, visit } from "./office-desk.ts";
import { startPartner } from "./office-partner.ts";

const partner = await startPartner();
afterAll(partner.stop);
const connection = partner.config.platforms.acme;
const webhooks = { crm: { url: `${connection.walletUrl}/hook`, types: ["player.excluded"] } };
const casino = useCasino({ platforms: { acme: { ...connection, webhooks }, bravo: { ...connection, webhooks } } });

const reason = "As agreed";
const at = (name, rest = "") => `/admin/platforms/${name}${rest}`;
const configure = (name, own = {}) =>
  casino.server.staff.post(at(name, "/configure"), { settings: { ...connection, ...own }, reason });
const settingsOf = async (name) => (await casino.server.staff.get(at(name))).platform.settings;
const faultOf = (page, label) =>
  text(
    page
      .getByRole("dialog")
      .locator(".field", { hasText: new RegExp(`^${label}`) })
      .locator("small"),
  );

async function officeAt(place, options) {
  const page = await casino.office(options);
  await page.getByRole("search").waitFor();
  await visit(page, place);
  return page;
}

let rounds;
beforeAll(async () => {
  rounds = { acme: await playMachine(await partner.player(casino.server, "ann")) };
  rounds.bravo = await playMachine(await partner.player(casino.server, "bob", "bravo"));
  // A void returns the stake, so that something is owed whatever the cards were.
  partner.answerToRollbacks = "RS_ERROR_USER_DISABLED";
  const voided = await playMachine(await partner.player(casino.server, "bob", "bravo"));
  await casino.server.staff.post(`/admin/rounds/${voided.id}/void`, { reason });
  rounds.owed = voided.staked - voided.paid;
});

describe("a platform-manager", () => {
  it("sees each casino's health, debt and month, the worst first, among two hundred", async () => {
    for (let number = 1; number <= 198; number++) await configure(`casino-${number}`);
    const page = await officeAt("floor");
    const asked = [];
    page.on("request", (request) => request.url().includes("/transactions") && asked.push(request.url()));
    await page.reload();
    await text(link(page, /^Stuck transactions/)).toMatch(/ [1-9]$/);
    expect(asked.filter((url) => !url.includes("/bravo/"))).toEqual([]);

    await link(page, "Casinos").first().click();
    await text(column(row(page, "acme"), "Staked")).toBe("€1.25");
    expect(await sheet(page, "casinos").locator("tbody tr").count()).toBe(200);
    await text(column(page, "Health").first()).toBe("stuck");
    await text(column(row(page, "bravo"), "Owed")).toBe(rounds.owed === 0 ? "–" : euros(rounds.owed));
    await fill(page, { "Name contains": " Casino-19" });
    await button(page, "Filter").click();
    await expect.poll(() => column(page, "Casino").count()).toBe(10);
  });

  it("adds a casino, and is told of each fault beside its field", async () => {
    const page = await officeAt("casinos");
    await button(page, "Add a casino…").click();
    await send(page, {
      Name: "acme",
      "Operator id": "7",
      "Wallet address": "http://wallet.example",
      "The casino’s public key": "not a key",
      "Sites that": "https://delta.example, delta.example",
      "Felt colour": "green",
      Currencies: "BRL",
      "Other settings": '{"currencies": {"BRL": {"coinValues": []}}}',
      Reason: reason,
    });
    await faultOf(page, "Name").toContain("config file");
    await send(page, { Name: "bravo-2 " });
    await faultOf(page, "Wallet address").toContain("https://");
    await faultOf(page, "The casino’s public key").toContain("PEM");
    await faultOf(page, "Sites that").toContain("delta.example: must be an origin");
    await faultOf(page, "Felt colour").toContain("#0b5d3b");
    await faultOf(page, "Other settings").toContain("currencies.BRL.coinValues");
    expect(await flaws(page)).toEqual([]);
    await send(page, {
      Name: "casino-1",
      "Wallet address": ` ${connection.walletUrl} `,
      "The casino’s public key": connection.publicKey,
      "Sites that": "https://delta.example,",
      "Felt colour": "#112233",
      "Brand name": "Delta <b>",
      "Other settings": '{"currencies": {"BRL": {"coinValues": [50]}}}',
    });
    await faultOf(page, "Name").toContain("already");
    await send(page, { Name: "delta" });
    await text(page.locator(".facts")).toContain(`${casino.server.url}/v1/platforms/delta/game/url`);
    expect((await saved(page, button(page, "Download as text"))).text).toContain("BEGIN PUBLIC KEY");
    expect(await settingsOf("delta")).toMatchObject({
      operatorId: "7",
      frameOrigins: ["https://delta.example"],
      brand: { name: "Delta <b>", colours: { felt: "#112233" } },
      currencies: { BRL: { coinValues: [50] } },
    });

    await button(page, "Preview…").click();
    const [game] = await Promise.all([page.context().waitForEvent("page"), link(page, "Open the game page").click()]);
    await game.getByText("Delta <b>").first().waitFor();
    await page.keyboard.press("Escape");

    await visit(page, "tables");
    await act(page, "Open a table…", { Name: "Rio", Currency: "BRL", "Only for": "delta", Reason: reason }, "is open");
    await text(row(page, "Rio")).toMatch(/Only for delta.*R\$/);
  });

  it("keeps a colleague's change and what has no field, and reads the history", async () => {
    const own = { frameOrigins: [], webhooks, currencies: { EUR: {}, JPY: { maxRoundStake: 900 } } };
    await configure("echo", own);
    const page = await officeAt("casinos/echo?view=settings");
    await button(page, "Change the settings…").click();
    await configure("echo", { ...own, minRoundSeconds: 3, brand: { name: "Theirs" } });
    const theirs = await settingsOf("echo");
    await send(page, { "Brand name": "Mine", Reason: "Renamed" });
    await text(page.getByRole("dialog").getByRole("alert")).toContain("Someone has just changed");
    await faultOf(page, "Brand name").toBe("Saving replaces theirs: Theirs");
    await send(page, {});
    await text(page.locator(".done")).toContain("are saved");
    const mine = await settingsOf("echo");
    expect(mine).toEqual({ ...theirs, brand: { name: "Mine" } });

    await act(page, "Suspend…", { Reason: "Unpaid" }, "is suspended");
    await expect(partner.player(casino.server, "eve", "echo")).rejects.toThrow("suspended");
    await act(page, "Resume…", { Reason: "Paid" }, "is resumed");
    await link(page, "History").click();
    await text(column(page, "Why")).toBe(`Paid|Unpaid|Renamed|${reason}|${reason}`);
    await text(column(row(page, "Renamed"), "Change")).toBe("Configuredbrand name: Theirs → Mine");
  });

  it("is told that a casino of the config is changed there, and sees its wallet fail the check", async () => {
    const page = await officeAt("casinos/acme?view=settings");
    await page.getByText("changed only there").waitFor();
    expect(await button(page, "Change the settings…").count()).toBe(0);
    await button(page, "Check the wallet…").click();
    // This wallet says yes to everything, and its balance never moves.
    await send(page, { "Test player": "tess", "Session token": "a-test-token" });
    await page.getByRole("heading", { name: "The wallet of acme did not pass" }).waitFor();
    await text(page.locator("dialog li.bad").first()).toContain("balance");
  });

  it("adds a SOFTSWISS casino, and sets its secret", async () => {
    const page = await officeAt("casinos");
    await button(page, "Add a casino…").click();
    await page.getByLabel("Protocol").selectOption("SOFTSWISS");
    await send(page, { Name: "swiss", "Casino id": "1", "Wallet address": connection.walletUrl, Reason: reason });
    await page.getByText("None is set").waitFor();
    await text(page.locator(".facts")).not.toContain("PUBLIC KEY");
    await act(page, "Set the secret…", { "Shared secret": "a long secret", Reason: reason }, "is set");
    await page.getByText("It was last set").waitFor();
  });

  it.each([DESKTOP, PHONE])("reads the month's statement at $width px, and saves its CSV", async (viewport) => {
    const page = await officeAt("casinos/acme", { viewport });
    const { staked, paid } = rounds.acme;
    await text(column(sheet(page, "statement in EUR"), "Gross revenue")).toBe(euros(staked - paid));
    expect(await flaws(page)).toEqual([]);
    const file = await saved(page, button(page, "Download CSV"));
    expect(file.name).toMatch(/^statement-acme-\d{4}-\d\d\.csv$/);
    expect(file.text).toMatch(new RegExp(`deuces-wild,,1,${staked},${paid},`));
    await fill(page, { "Another month": "2020-01" });
    await button(page, "Show").click();
    await page.getByText("No round ended in this month").waitFor();
  });
});

describe("a casino's own staff", () => {
  /** Also gives every answer that was an error. */
  async function deskOf(...platforms) {
    const args = platforms.flatMap((name) => ["--platform", name]);
    const { stdout } = await croupier(["token", "--data", casino.data, ...args]);
    const refused = [];
    const before = (page) =>
      page.on("response", (answer) => answer.status() >= 400 && refused.push(`${answer.status()} ${answer.url()}`));
    const page = await casino.open(`/office/#token=${stdout.trim()}`, { before });
    await page.getByRole("heading", { name: "Floor" }).waitFor();
    return { page, refused };
  }

  it("follow every link, and meet no error, no other casino and no button that is not theirs", async () => {
    const { page, refused } = await deskOf("bravo");
    await text(link(page, /^Stuck transactions/)).toMatch(/ [1-9]$/);
    const [places, offers] = [new Set(["#/floor", "#/tables"]), new Set()];
    for (const place of places) {
      await page.evaluate((hash) => location.assign(hash), place);
      await page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve))));
      await expect.poll(() => page.getByText(/^Loading/).count(), { interval: 20 }).toBe(0);
      expect([place, await page.getByRole("alert").allTextContents()]).toEqual([place, []]);
      expect(await page.locator("body").textContent()).not.toMatch(/acme|Unknown/);
      for (const name of await button(page, /…$|^Check now/).allTextContents()) offers.add(name);
      const links = await page.locator("a[href^='#/']").evaluateAll((all) => all.map(({ hash }) => hash));
      for (const hash of links) if (!/period=|step=/.test(hash)) places.add(hash);
    }
    expect(refused).toEqual([]);
    expect([...places]).toEqual(expect.arrayContaining(["#/casinos/bravo?view=history", "#/exports", "#/system"]));
    expect([...offers].sort()).toEqual([
      ...["Close sessions…", "Download all data…", "Exclude…", "Reply text…", "Retry…", "Secret…"],
      ...["Set a limit…", "Start an export…", "Suspend…"],
    ]);
    await find(page, "acme:ann");
    await page.getByRole("heading", { name: "Nothing found" }).waitFor();
    expect(await link(page, "Open it as a new player").count()).toBe(0);
  });

  it("choose among their casinos, and are led over by a player of another", async () => {
    const { page, refused } = await deskOf("acme", "bravo");
    await link(page, "Reports").click();
    await text(tile(page, "Rounds")).toBe("1");
    await page.getByLabel("Your casino").selectOption("bravo");
    await page.waitForURL(/casino=bravo/);
    await link(page, "Rounds").click();
    await text(column(page, "Players")).toMatch(/^[^|]*bravo:bob[^|]*\|[^|]*bravo:bob[^|]*$/);
    await link(page, "Webhooks").click();
    await text(column(page, "Endpoint")).toMatch(/^bravo:crm[^|]*$/);
    await link(page, "Exports").click();
    await act(page, "Start an export…", { Reason: reason }, "has started");
    await text(column(page, "What")).toContain("bravo");
    await find(page, "acme:ann");
    await page.waitForURL(/casino=acme#\/players/);
    await act(page, "Suspend…", { Reason: reason }, "is suspended");
    expect(refused).toEqual([]);
  });
});
