import { describe, expect, it } from "vitest";
import { parseAmount } from "../../web/words/amount.ts";
import { ENGLISH, textOf } from "../../web/words/catalogue.ts";
import { closestLanguage, LANGUAGES, loadTranslation, nameOf } from "../../web/words/translations.ts";

const marksByKey = ({ catalogue }) =>
  Object.fromEntries(Object.entries(catalogue).map(([key, text]) => [key, text.match(/\{[^}]*\}?/g)?.sort()]));

describe("the game's words", () => {
  it.each(LANGUAGES)("have in %s every English phrase and no other, with the same values to fill in", async (tag) => {
    const translation = await loadTranslation(tag);
    expect(translation.language).toBe(tag);
    expect(Intl.getCanonicalLocales(tag)).toEqual([tag]);
    expect(marksByKey(translation)).toStrictEqual(marksByKey(ENGLISH));
    expect(Object.values(translation.catalogue)).not.toContain("");
  });

  it("name each language in that language", () => {
    expect(LANGUAGES.map(nameOf)).toEqual(
      expect.arrayContaining(["English", "Deutsch", "Español", "Italiano", "Português (Brasil)"]),
    );
  });

  it("take a game's own phrase in the player's language, or else in English", async () => {
    const roll = { en: "Roll", de: "Würfeln" };
    expect(textOf(await loadTranslation("de"), roll)).toBe("Würfeln");
    expect(textOf(await loadTranslation("it"), roll)).toBe("Roll");
  });

  it.each([
    ["de-CH", "de"],
    ["ES_mx", "es"],
    ["deu", "de"],
    ["pt", "pt-BR"],
    ["pt-BR", "pt-BR"],
    ["pt_br", "pt-BR"],
    ["pt-PT", "pt-BR"],
    ["por", "pt-BR"],
    ["est", undefined],
    ["fr", undefined],
    ["../en", undefined],
    ["", undefined],
  ])("answer a wish for %j with %j", (tag, language) => {
    expect(closestLanguage(tag)).toBe(language);
  });

  it.each([
    ["50", 5000],
    [" 12,5 ", 1250],
    ["19.99", 1999],
    ["0", 0],
    ["1,000", null],
    ["1.000,00", null],
    ["-5", null],
    ["1e3", null],
    ["", null],
  ])("read the amount %j as %j", (typed, minorUnits) => {
    expect(parseAmount(typed)).toBe(minorUnits);
  });

  it.each([
    ["500", 0, 500],
    ["500.5", 0, null],
    ["1.25", 3, 1250],
    ["0,125", 3, 125],
    ["1,000", 3, null],
    ["0.00001", 5, 1],
  ])("read the amount %j with %i decimals as %j", (typed, decimals, minorUnits) => {
    expect(parseAmount(typed, decimals)).toBe(minorUnits);
  });
});
