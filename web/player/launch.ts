import { casinoLink, isWebLink } from "../../domain/casino-link.ts";
import { acceptTokenLinks } from "../page/address.ts";
import { stored } from "../page/storage.ts";
import { isFramed } from "./frame.ts";

/** What a casino's link says. */
export interface Launch {
  token: string;
  game: string | null;
  tableId: string | null;
  lang: string | null;
  lobbyUrl: string | null;
  depositUrl: string | null;
  /** Makes it a link to this one round, whose token can do nothing else. */
  round: string | null;
}

// A casino's token ends with its tab. Other tabs learn only that there has been one.
const keptToken = stored("sessionStorage", "launch");
const keptLink = stored("sessionStorage", "launch-link");
const launchedHere = stored("localStorage", "launched");

/** Anyone can write a fragment, so the server's check is made again. Only a casino's page can follow an app's link or a path. */
function usableLink(given: string | null): string | null {
  const link = casinoLink(given);
  return link && (isWebLink(link) || isFramed()) ? link : null;
}

export function acceptLaunch(): Launch | null {
  acceptTokenLinks((token, link) => {
    keptToken.set(token);
    keptLink.set(String(link));
    launchedHere.set("yes");
  });
  const token = keptToken.get();
  const fields = new URLSearchParams(keptLink.get() ?? "");
  if (!token) return null;
  return {
    token,
    game: fields.get("game"),
    tableId: fields.get("tableId"),
    lang: fields.get("lang"),
    lobbyUrl: usableLink(fields.get("lobbyUrl")),
    depositUrl: usableLink(fields.get("depositUrl")),
    round: fields.get("round"),
  };
}

/** Whether someone without a link may think that they are signed in: a frame without storage loses it on a reload. */
export const mayBeCasinoPlayer = (): boolean => launchedHere.get() !== null || isFramed();
