import type { ComponentChildren, JSX } from "preact";
import type { Games } from "../../client/index.ts";
import { version } from "../../package.json";
import icon from "../icon.svg";
import { linkTo } from "../page/address.ts";
import type { Phrase } from "../words/catalogue.ts";
import { useI18n } from "../words/i18n.ts";
import "./masthead.css";

interface Props {
  tabs: readonly (readonly [place: string, name: string])[];
  current: string;
  brand?: { name?: string | undefined; logo?: string | undefined };
  children?: ComponentChildren;
}

export function Masthead({ tabs, current, brand, children }: Props): JSX.Element {
  return (
    <header class="masthead">
      <span class="brand">
        <img src={brand?.logo ?? icon} alt="" />
        {brand?.name ?? "Croupier"}
      </span>
      <nav class="tabs">
        {tabs.map(([place, name]) => (
          <a key={place} href={linkTo([place])} aria-current={place === current ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {children}
    </header>
  );
}

export function Footer({ brand }: Pick<Games, "brand">): JSX.Element {
  const { say } = useI18n();
  // In a tab of its own, since a hand may be open here, and few sites let themselves be framed.
  const link = (name: Phrase, url: string | undefined): JSX.Element | null =>
    url ? (
      <a href={url} target="_blank" rel="noreferrer">
        {say(name)}
      </a>
    ) : null;
  return (
    <footer>
      {link("shell.terms", brand.termsUrl)}
      {link("shell.privacy", brand.privacyUrl)}
      <span>Croupier {version}</span>
    </footer>
  );
}

const VARIABLES = { background: "--night", felt: "--felt", accent: "--gold" } as const;

export function applyBrand({ name, colours = {} }: Games["brand"]): void {
  if (name) document.title = name;
  for (const [colour, variable] of Object.entries(VARIABLES)) {
    document.documentElement.style.setProperty(variable, colours[colour as keyof typeof VARIABLES] ?? null);
  }
}
