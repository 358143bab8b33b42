import { type Catalogue, ENGLISH, type Translation } from "./catalogue.ts";

// The bundler makes each of these a download of its own. English is always in the page.
const files = import.meta.glob<Catalogue>(["./languages/*.ts", "!./languages/en.ts"], { import: "default" });

export const LANGUAGES = ["en", ...Object.keys(files).map((path) => path.replace(/^.*\/|\.ts$/g, ""))];

/** If the download fails, the player can still play, in English. */
export async function loadTranslation(language: string): Promise<Translation> {
  const catalogue = await files[`./languages/${language}.ts`]?.().catch(() => undefined);
  return catalogue ? { language, catalogue } : ENGLISH;
}

/** Our language for a tag as casinos and browsers write it, such as `pt_BR`, `PT` or `de-CH`. */
export function closestLanguage(tag: string): string | undefined {
  const wanted = tag.toLowerCase().replaceAll("_", "-");
  const exact = LANGUAGES.find((language) => language.toLowerCase() === wanted);
  const code = /^[a-z]{2,3}\b/.exec(wanted)?.[0];
  if (exact || !code) return exact;
  // Intl turns a code of three letters into that of two, as `por` into `pt`.
  const base = new Intl.Locale(code).language;
  return LANGUAGES.includes(base) ? base : LANGUAGES.find((language) => language.startsWith(`${base}-`));
}

/** What a language calls itself. */
export function nameOf(language: string): string {
  const name = new Intl.DisplayNames(language, { type: "language", languageDisplay: "standard" }).of(language);
  return (name ?? language).replace(/^./, (first) => first.toLocaleUpperCase(language));
}
