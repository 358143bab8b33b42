import english from "./languages/en.ts";

type Key = keyof typeof english;

/** A language's phrases. With `satisfies`, one that is missing or that English lacks does not compile. */
export type Catalogue = Readonly<Record<Key, string>>;

/** A phrase that a game brings itself: its text by language, as `{ en: "Roll", "pt-BR": "Lançar" }`. */
interface OwnPhrase {
  readonly en: string;
  readonly [language: string]: string;
}

export type Phrase = Key | OwnPhrase;

/** The names in a group of keys: `NameIn<"suit">` is `"c" | "d" | "h" | "s"`. */
export type NameIn<Group extends string, Keys = Key> = Keys extends `${Group}.${infer Name}` ? Name : never;

export interface Translation {
  /** The name of its file in `languages/`, which is a language tag such as `de` or `pt-BR`. */
  language: string;
  catalogue: Catalogue;
}

export const ENGLISH: Translation = { language: "en", catalogue: english };

export const isKey = (key: string): key is Key => key in english;

export function textOf({ language, catalogue }: Translation, phrase: Phrase): string {
  return typeof phrase === "string" ? catalogue[phrase] : (phrase[language] ?? phrase.en);
}

/** A group's names with their texts, in the order of the English catalogue. */
export function textsIn({ catalogue }: Translation, group: string): [name: string, text: string][] {
  const keys = Object.keys(english).filter((key): key is Key => key.startsWith(`${group}.`));
  return keys.map((key) => [key.slice(group.length + 1), catalogue[key]]);
}
