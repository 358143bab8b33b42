import { useLayoutEffect, useState } from "preact/hooks";
import { memory } from "../page/memory.ts";
import { LANGUAGES, type Language } from "../words/speech.ts";

const chosen = memory("localStorage", "language");

/** The player's own choice, else the casino's `?lang=`, else the browser's. */
function firstLanguage(): Language {
  const wishes = [chosen.get(), new URLSearchParams(location.search).get("lang"), ...navigator.languages];
  const known = wishes.map((tag) => LANGUAGES.find((language) => language === tag?.slice(0, 2).toLowerCase()));
  return known.find(Boolean) ?? "en";
}

export function useLanguage(): [Language, (language: Language) => void] {
  const [language, setLanguage] = useState(firstLanguage);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  return [
    language,
    (next) => {
      chosen.set(next);
      setLanguage(next);
    },
  ];
}
