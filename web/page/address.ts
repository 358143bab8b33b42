// The address holds all that a page shows, so that Back, a reload and a link sent to a colleague all show the same.

import { useEffect, useState } from "preact/hooks";

export type Query = Readonly<Record<string, string | undefined>>;

export interface Place {
  path: string[];
  query: Query;
}

export function linkTo(
  path: readonly string[],
  query: Record<string, string | number | null | undefined> = {},
): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value || value === 0 ? [[name, String(value)]] : []));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  return `#/${path.map(encodeURIComponent).join("/")}${search}`;
}

export function currentPlace(): Place {
  const [, path = "", search] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  try {
    return { path: path.split("/").map(decodeURIComponent), query: Object.fromEntries(new URLSearchParams(search)) };
  } catch {
    return { path: [], query: {} };
  }
}

/** This page, with some of its query changed. */
export function linkWith(changes: Parameters<typeof linkTo>[1]): string {
  const { path, query } = currentPlace();
  return linkTo(path, { ...query, ...changes });
}

export function usePlace(): Place {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return currentPlace();
}

const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/**
 * Hands over the `#token=` of the link that opened the page, and the whole fragment. That leaves the address bar,
 * where it could be copied, bookmarked or seen.
 */
export function acceptTokenLinks(keep: (token: string, link: URLSearchParams) => void): void {
  const link = fragment();
  const token = link.get("token");
  if (token !== null) history.replaceState(null, "", location.pathname + location.search);
  if (token) keep(token, link);
  // A link that differs only in its fragment does not load the page again by itself.
  addEventListener("hashchange", () => fragment().has("token") && location.reload());
}
