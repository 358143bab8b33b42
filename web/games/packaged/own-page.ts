// A package's own page is a module that the site has at /games/<id>/index.js. docs/games/README.md describes it.
import type { ComponentType, h } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PackageRound } from "../../../client/index.ts";
import type { Chip } from "../../drawn/chip.tsx";
import type { PlayingCard } from "../../drawn/playing-card.tsx";
import type { Phrase } from "../../words/catalogue.ts";
import type { I18n } from "../../words/i18n.ts";

export interface DrawingProps extends Pick<I18n, "say" | "money"> {
  /** Null before the first bet. */
  round: PackageRound | null;
  stake: number;
  /** Null while no action can be taken, as in a replay. */
  act: ((action: string, fields?: Record<string, unknown>) => void) | null;
  h: typeof h;
  Card: typeof PlayingCard;
  Chip: typeof Chip;
}

export interface OwnPage {
  default?: ComponentType<DrawingProps>;
  /** For `bet`, and for actions and fields by their names. */
  labels?: Readonly<Record<string, Phrase>>;
  steps?: readonly Phrase[];
}

export const NO_PAGE: OwnPage = {};
const loaded = new Map<string, OwnPage>();

function addStyles(href: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

async function load(id: string): Promise<OwnPage> {
  const folder = `/games/${id}`;
  const [page] = await Promise.all([import(/* @vite-ignore */ `${folder}/index.js`), addStyles(`${folder}/index.css`)]);
  loaded.set(id, page);
  return page;
}

/** Undefined while it loads. If it cannot be had, the game is drawn plainly, so that an open round can be finished. */
export function useOwnPage(id: string): OwnPage | undefined {
  const [page, setPage] = useState(loaded.get(id));
  useEffect(() => {
    if (!page) load(id).then(setPage, () => setPage(NO_PAGE));
  }, [id]);
  return page;
}

export const loadedPage = (id: string): OwnPage => loaded.get(id) ?? NO_PAGE;

export const labelOf = ({ say }: I18n, { labels }: OwnPage, name: string, plain = name): string =>
  labels && Object.hasOwn(labels, name) ? say(labels[name] as Phrase) : plain;
