import type { Document, Operation, Paths } from "../../functions/features/openapi/schema.ts";

export interface Entry extends Operation {
  method: string;
  /** Null for a request that Croupier sends. */
  path: string | null;
}

export interface Section {
  id: string;
  title: string;
  description: string;
  topics: { id: string; title: string; entries: Entry[] }[];
}

const entriesOf = (paths: Paths, isServed: boolean): Entry[] =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path: isServed ? path : null,
    })),
  );

/** The operations that have every word of the search, by reader and then by topic. */
export function outlineOf({ tags, paths, webhooks }: Document, search: string): Section[] {
  const words = search.toLowerCase().split(/\s+/);
  const found = [...entriesOf(paths, true), ...entriesOf(webhooks, false)].filter((entry) => {
    const text = [entry.method, entry.path, entry.summary, entry.operationId, entry["x-topic"]].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return tags.flatMap(({ name, description, "x-displayName": title }) => {
    const own = found.filter((entry) => entry.tags.includes(name));
    const topics = [...new Set(own.map((entry) => entry["x-topic"]))].map((topic) => ({
      id: `${name}-${topic.toLowerCase().replace(/\W+/g, "-")}`,
      title: topic,
      entries: own.filter((entry) => entry["x-topic"] === topic),
    }));
    return own.length > 0 ? [{ id: name, title, description, topics }] : [];
  });
}
