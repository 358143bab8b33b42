import * as z from "zod";

export const origin = z
  .string()
  .refine(
    (text) => URL.canParse(text) && new URL(text).origin === text && /^https?:\/\/[\w.:[\]-]+$/.test(text),
    "must be an origin, such as https://casino.example",
  );

const WILDCARD = /^https:\/\/\*(\.[a-z0-9-]+)+\.[a-z][a-z0-9-]*(:\d{1,5})?$/;

/** A site that may frame the game page: one origin, all the subdomains of one, or any. */
export const frameOrigin = z
  .string()
  .max(300)
  .refine(
    (text) => text === "*" || WILDCARD.test(text) || origin.safeParse(text).success,
    "must be an origin, such as https://casino.example, or https://*.casino.example, or *",
  );

/** Where a page may send a player. */
export const link = z
  .string()
  .max(2000)
  .refine((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), "must be an http:// or https:// URL");

function isSafeToCall(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname, username, password, hash } = new URL(text);
  const onLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return username + password + hash === "" && (protocol === "https:" || (protocol === "http:" && onLoopback));
}

/** Where the server itself sends requests. A space or an invisible character would be sent as part of the path. */
export const endpoint = z
  .string()
  .trim()
  .max(2000)
  .regex(/^[^\s\p{C}]*$/u, "must have no space or invisible character in it")
  .refine(isSafeToCall, "must be an https:// URL, or http:// on loopback, with no user name, password or #");

/** The name of a platform or a webhook, which stands in paths and keys. */
export const shortName = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,31}$/, "must be up to 32 small letters, digits and hyphens, starting with a letter")
  .refine((name) => !(name in Object.prototype), "cannot be used as a name");

/** The pages load their files from the root, so a proxy cannot serve them under a path. */
export const publicUrl = z
  .string()
  .trim()
  .refine(
    (text) => /^https?:\/\/[^/?#@\s]+\/?$/i.test(text) && URL.canParse(text),
    "must be an address without a path, such as https://test.studio.example",
  )
  .transform((text) => new URL(text).origin);
