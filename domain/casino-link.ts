const MAX_LENGTH = 2000;
/** A browser runs these, or shows content that the link itself supplies. */
const UNSAFE_SCHEMES = /^(javascript|vbscript|data|blob|file|filesystem|about|view-source):/i;
/** A browser drops tabs and line breaks from an address, so they could hide one of those schemes. */
const WELL_FORMED = /^([a-z][a-z\d+.-]*:|\/)\P{Cc}*$/iu;

/**
 * A casino's link to its lobby or cashier, if it is safe to hand to the casino's own page: a web address, an app's
 * such as `acmeapp://lobby`, or a path on the casino's site.
 */
export function casinoLink(given: string | null | undefined): string | undefined {
  const link = given?.trim() ?? "";
  return link.length <= MAX_LENGTH && WELL_FORMED.test(link) && !UNSAFE_SCHEMES.test(link) ? link : undefined;
}

/** The only kind that the game's page follows by itself. */
export const isWebLink = (link: string): boolean => /^https?:\/\/[^\s/]/i.test(link);
