import { afterAll, describe, expect, it } from "vitest";
import { button, text, useCasino } from "./casino.ts";
import { playMachine } from "./hands.ts";
import { column, desks, fill, link, row, send, sheet, tile, visit } from "./office-desk.ts";
import { startPartner } from "./office-partner.ts";

const partner = await startPartner();
afterAll(partner.stop);
const casino = useCasino(partner.config);
const desk = desks(casino);

/** Holds back the requests to a route until the function that it gives is called, with an answer or to let them by. */
async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, async (route) => ((await released) ? route.fulfill(await released) : route.continue()));
  return release;
}

const FORBIDDEN = { status: 403, json: { code: "forbidden", detail: "No." } };

it("shows wins that a casino keeps failing on the floor, and lists them oldest first with their ids", async () => {
  partner.answerToWins = "RS_ERROR_UNKNOWN";
  const users = ["zoe", "abe", "max", "eve"];
  for (const user of users) await playMachine(await partner.player(casino.server, user));
  const page = await desk("operator");
  const gauge = link(page, /^Failing transactions/);
  await text(gauge).toBe("Failing transactions 4");
  await text(column(sheet(page, "failing transactions"), "Player")).toContain("acme:zoe");

  await gauge.click();
  const players = column(sheet(page, "pending transactions"), "Player");
  await text(players).toBe(users.map((user) => `acme:${user}`).join("|"));
  const path = "/admin/platforms/acme/transactions?limit=3";
  const { items, cursor } = await casino.server.staff.get(path);
  expect((await casino.server.staff.get(`${path}&cursor=${cursor}`)).items).toMatchObject([{ playerId: "acme:eve" }]);
  await text(row(page, "acme:abe")).toContain(items[1].id);

  for (const [fields, found] of [
    [{ Player$: "acme:max" }, "acme:max"],
    [{ Player$: "", Type: "rollback" }, ""],
    [{ "Or a transaction id": items[1].id }, "acme:abe"],
  ]) {
    await fill(page, fields);
    await button(page, "Filter").click();
    await page.locator("main :is(.sheet, .empty)").waitFor();
    await text(players).toBe(found);
  }
});

describe("a slow adjustment", () => {
  async function adjusting(options) {
    const { playerId } = await casino.player();
    const page = await desk("operator", `players/${playerId}`, options);
    const release = await hold(page, "**/adjust");
    await button(page, "Adjust…").click();
    await send(page, { Amount: "5", Reference: "goodwill", Reason: "Sorry" });
    await text(page.getByRole("dialog").getByRole("status")).toBe("Waiting for the server…");
    return { page, release };
  }

  it("cannot be cancelled once it is sent", async () => {
    const { page, release } = await adjusting();
    await button(page, "Cancel").click({ force: true });
    await page.keyboard.press("Escape");
    expect(await page.getByRole("dialog").count()).toBe(1);
    release();
    await text(page.locator(".done")).toContain("Credited €5.00");
    await text(tile(page, "Balance")).toBe("€1,005.00");
  });

  it.each([
    ["success", undefined, ".done", /^Credited €5\.00/],
    ["failure", FORBIDDEN, ".failed .problem", /^Adjust the balance of .*: Your role may not do this\.$/],
  ])("tells of its %s after the page was left, and leaves the next dialog open", async (_, answer, where, words) => {
    const { page, release } = await adjusting();
    await visit(page, "tables");
    await button(page, "Open a table…").click();
    release(answer);
    await text(page.locator(where)).toMatch(words);
    await text(page.getByRole("dialog").getByRole("heading")).toBe("Open a table");
  });

  it("shows its failure beside the button on a small phone", async () => {
    const { page, release } = await adjusting({ viewport: { width: 320, height: 568 } });
    release(FORBIDDEN);
    await text(page.getByRole("alert")).toBe("Your role may not do this.");
    for (const part of [page.getByRole("alert"), button(page, "Book the adjustment")]) {
      const { y, height } = await part.boundingBox();
      const dialog = await page.getByRole("dialog").boundingBox();
      expect([y >= dialog.y, y + height <= dialog.y + dialog.height]).toEqual([true, true]);
    }
  });
});

it("shows a download's progress and failure beside its button", async () => {
  const page = await desk("auditor", "exports");
  const release = await hold(page, "**/public-key");
  await button(page, "Download the public key").click();
  await text(page.locator("button + .outcome")).toBe("Waiting for the server…");
  release(FORBIDDEN);
  await text(page.locator("button + .outcome")).toBe("Your role may not do this.");
});
