import type { JSX } from "preact";
import type { Games } from "../../client/index.ts";
import { version } from "../../package.json";
import type { Phrase } from "../words/catalogue.ts";
import { useI18n } from "../words/i18n.ts";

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
