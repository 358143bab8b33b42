import { randomBytes } from "node:crypto";
import type { Secrets } from "./keyring.ts";

export type KeyringName = "sealing" | "session";

/** The most that `sessionSeconds` can be, so that retiring a key does not depend on what it was set to at the time. */
const LONGEST_SESSION_SECONDS = 366 * 86_400;

export const drawSecret = (): string => randomBytes(32).toString("base64url");

const idsOf = (secrets: Secrets): number[] =>
  Object.keys(secrets)
    .map(Number)
    .sort((a, b) => a - b);

/** The second from which the newest key is used. */
export const newestId = (secrets: Secrets): number => idsOf(secrets).at(-1) ?? -1;

/**
 * The keyring with one more key, used from a time on. A session key goes once every token that it signed has expired.
 * Sealing keys stay for ever: a machine's seed may wait for years, and a backup holds seeds as old as itself.
 */
export function rotated(name: KeyringName, secrets: Secrets, from: number): Secrets {
  const id = Math.max(Math.floor(from / 1000), newestId(secrets) + 1);
  const ids = idsOf(secrets);
  const expiredBefore = from / 1000 - LONGEST_SESSION_SECONDS - 86_400;
  const isNeeded = (old: string): boolean =>
    name === "sealing" || (ids.find((later) => later > Number(old)) ?? id) > expiredBefore;
  return { ...Object.fromEntries(Object.entries(secrets).filter(([old]) => isNeeded(old))), [id]: drawSecret() };
}

/** A session keyring under which no earlier token is good. */
export const afresh = (from: number): Secrets => ({ [Math.floor(from / 1000)]: drawSecret() });
