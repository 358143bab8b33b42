import { describe, expect, it } from "vitest";
import { button, press, ready, text, useCasino } from "./casino.ts";

const casino = useCasino({ currencies: { BRL: {} } });
const CATALOGUE = /\/assets\/(de|es|it|pt-BR)-[\w-]+\.js$/;

async function launchIn(lang, options = {}) {
  const { playerId } = await casino.player({ currency: "BRL", balance: 1_234_567 });
  const { launchUrl } = await casino.server.staff.post("/admin/sessions", { playerId, currency: "BRL", lang });
  const page = await casino.open(launchUrl, options);
  await ready(page);
  return page;
}

describe("the game page's languages", () => {
  it.each(["pt", "pt-BR", "pt_BR"])("include Brazilian Portuguese, for a launch in %s", async (lang) => {
    const page = await launchIn(lang);
    await text(page.locator(".actions .primary")).toBe("Distribuir");
    await text(page.locator(".balance")).toBe("R$ 12.345,67");
    expect(await page.locator("html").getAttribute("lang")).toBe("pt-BR");
  });

  it("write a round and its date the Brazilian way, whatever the browser's region", async () => {
    const page = await launchIn("pt", { locale: "pt-PT" });
    await press(page, "a", "Enter", "-");
    await text(page.getByRole("status")).toBe("Você desistiu. Resultado: -R$ 25,00.");
    await button(page, "Histórico").click();
    await text(page.locator("dialog tbody tr")).toMatch(/^\d{1,2} de [a-z]{3}\. de \d{4}, \d\d:\d\d:\d\d/);
  });

  it("are each downloaded only to be shown", async () => {
    const downloaded = [];
    const note = (request) => downloaded.push(...(CATALOGUE.exec(request.url())?.slice(1) ?? []));
    const page = await launchIn("pt", { before: (blank) => blank.on("request", note) });
    expect(downloaded).toEqual(["pt-BR"]);
    await page.getByLabel("Idioma").selectOption({ label: "Deutsch" });
    await text(page.locator(".actions .primary")).toBe("Geben");
    expect(downloaded).toEqual(["pt-BR", "de"]);
  });

  it("give way to English when the download fails", async () => {
    const page = await launchIn("pt", { before: (blank) => blank.route(CATALOGUE, (route) => route.abort()) });
    await text(page.locator(".actions .primary")).toBe("Deal");
    expect(await page.locator("html").getAttribute("lang")).toBe("en");
  });
});

it("takes the game's keys after a language is chosen, and writes chips with its decimal comma", async () => {
  const page = await casino.launch(await casino.player({ balance: 575 }), "deuces-wild");
  await page.getByLabel("Language").focus();
  await page.getByLabel("Language").selectOption("de");
  await text(page.locator(".rack-chip")).toContain("5,75");
  await press(page, "m");
  await text(page.locator(".meter-figure").first()).toBe("5");
});
