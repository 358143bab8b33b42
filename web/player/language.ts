import { useLayoutEffect, useState } from "preact/hooks";
import { stored } from "../page/storage.ts";
import type { Translation } from "../words/catalogue.ts";
import { closestLanguage, loadTranslation } from "../words/translations.ts";

const chosen = stored("localStorage", "language");

/** The player's own choice, else the casino's link, else `?lang=`, else the browser's. */
export function firstTranslation(launched: string | null): Promise<Translation> {
  const wishes = [chosen.get(), launched, new URLSearchParams(location.search).get("lang"), ...navigator.languages];
  return loadTranslation(wishes.map((tag) => closestLanguage(tag ?? "")).find(Boolean) ?? "en");
}

/** The page keeps its present language until the chosen one has arrived. */
export function useTranslation(first: Translation): [Translation, (language: string) => void] {
  const [translation, setTranslation] = useState(first);
  useLayoutEffect(() => {
    document.documentElement.lang = translation.language;
  }, [translation]);
  async function choose(language: string): Promise<void> {
    chosen.set(language);
    const loaded = await loadTranslation(language);
    // The player may have chosen again during the download.
    if (chosen.get() === language) setTranslation(loaded);
  }
  return [translation, choose];
}
