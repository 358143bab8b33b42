import { describe, expect, it } from "vitest";
import { button, DESKTOP, flaws, PHONE, text, useCasino } from "./casino.ts";

const casino = useCasino();

const operationsIn = ({ paths, webhooks }) =>
  [...Object.values(paths), ...Object.values(webhooks)].flatMap((methods) => Object.values(methods));

const operation = (page, id) => page.locator(`.opblock[id$="-${id}"]`);

async function unfold(page, id) {
  await operation(page, id).locator(".opblock-summary-control").click();
  await operation(page, id).locator(".responses-table").waitFor();
  return operation(page, id);
}

describe("the API reference", () => {
  it("is at the address that the server prints, sends a request, and asks no other origin for anything", async () => {
    const origins = new Set();
    const before = (page) => page.on("request", (request) => origins.add(new URL(request.url()).origin));
    const page = await casino.open("/reference", { before });
    await text(page.getByRole("heading", { level: 1 })).toContain("Croupier");
    expect(page.url()).toBe(`${casino.server.url}/reference/`);
    expect(casino.server.output()).toContain(page.url());
    const guests = await unfold(page, "postGuests");
    await button(guests, "Try it out").click();
    await button(guests, "Execute").click();
    await text(guests.locator(".live-responses-table")).toContain('"token"');
    expect([...origins]).toEqual([casino.server.url]);
  });

  it("lists every operation and webhook of the document", async () => {
    const operations = operationsIn(await casino.server.anyone.get("/openapi.json"));
    const page = await casino.open("/reference/");
    const summaries = page.locator(".opblock-summary-description");
    await expect
      .poll(async () => (await summaries.allTextContents()).sort())
      .toEqual(operations.map(({ summary }) => summary).sort());
  });

  it("opens the operation that a link names, with its fields and the meaning of each error code", async () => {
    const api = await casino.server.anyone.get("/openapi.json");
    const { operationId, responses } = api.paths["/v1/holdem/tables/{id}/placeAnte"].post;
    const first = await casino.open("/reference/");
    await unfold(first, operationId);
    const shown = operation(await casino.open(first.url()), operationId);
    await text(shown.locator(".opblock-section-request-body")).toMatch(/ante.*integer/);
    await text(shown.locator(".parameters")).toContain("Idempotency-Key");
    const meanings = api.components.schemas.ProblemCode["x-enumDescriptions"];
    const codes = Object.values(responses).flatMap((answer) => answer["x-codes"] ?? []);
    expect(codes).toContain("insufficient-funds");
    for (const code of codes) await text(shown).toContain(`${code}: ${meanings[code].replaceAll("`", "")}`);
  });

  it("finds operations by their path", async () => {
    const page = await casino.open("/reference/");
    await page.getByPlaceholder("Filter").fill("{id}/draw");
    await text(page.locator(".opblock-tag-section .opblock-summary-path")).toBe("/v1/deuces-wild/rounds/{id}/draw");
  });

  it("says so if the document cannot be read", async () => {
    const before = (page) => page.route("**/openapi.json", (route) => route.fulfill({ status: 503 }));
    const page = await casino.open("/reference/", { before });
    await text(page.getByRole("status")).toBe(
      "/v1/openapi.json could not be read. It answered 503. Reload to try again.",
    );
  });

  it.each([
    ["desktop", DESKTOP],
    ["phone", PHONE],
  ])("gives axe nothing to find, and fits a %s", async (_, viewport) => {
    const page = await casino.open("/reference/", { viewport });
    for (const id of ["getRoundsById", "postAdminPlayersByPlayerIdWalletsByCurrencyDeposit", "onWalletBet"])
      await unfold(page, id);
    expect(await flaws(page)).toEqual([]);
  });
});
