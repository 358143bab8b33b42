import "../page/base.css";
import "../page/sheets.css";
import { type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { webGames } from "../games/registry.ts";
import { ExplainContext } from "../page/problem.tsx";
import { useAnswer } from "../page/use-answer.ts";
import { dropFocusOnClick } from "../play/control.tsx";
import { endsSession, explain } from "../play/explain.ts";
import { GamesContext } from "../play/game.ts";
import type { Translation } from "../words/catalogue.ts";
import { I18nContext, i18nOf } from "../words/i18n.ts";
import { applyBrand } from "./brand.tsx";
import { Landing } from "./landing.tsx";
import { firstTranslation, useTranslation } from "./language.ts";
import { acceptLaunch } from "./launch.ts";
import { RoundPage } from "./round-page.tsx";
import { Shell } from "./shell.tsx";
import { currencyOf, forgetGuest, signIn } from "./sign-in.ts";

const launch = acceptLaunch();

function Game({ first }: { first: Translation }): JSX.Element {
  const [translation, setLanguage] = useTranslation(first);
  const [attempt, setAttempt] = useState(0);
  // Not a reload, which would lose the link where the browser refuses storage.
  const restart = (): void => setAttempt(attempt + 1);
  const { value: visit, error } = useAnswer(() => signIn(launch), [attempt]);
  const currency = (visit && currencyOf(visit)) ?? "FUN";
  const decimals = visit?.games.decimals[currency];
  const i18n = useMemo(() => i18nOf(translation, currency, decimals), [translation, currency, decimals]);
  const games = useMemo(() => webGames(visit?.games, { ownPages: true }), [visit]);
  useLayoutEffect(() => visit && applyBrand(visit.games.brand), [visit]);

  const sessionEnded = launch ? (launch.round ? "shell.linkEnded" : null) : "shell.guestEnded";
  const inWords = (failure: unknown): string =>
    sessionEnded && endsSession(failure) ? i18n.say(sessionEnded) : explain(i18n, failure);

  function newGuest(): void {
    forgetGuest();
    restart();
  }

  function page(): JSX.Element {
    if (visit?.kind === "round") return <RoundPage player={visit.player} round={visit.round} games={visit.games} />;
    if (visit?.kind !== "player") return <Landing visit={visit} error={error} launch={launch} onRetry={restart} />;
    return <Shell visit={visit} launch={launch} onLanguage={setLanguage} onNewGuest={launch ? null : newGuest} />;
  }

  return (
    <I18nContext.Provider value={i18n}>
      <ExplainContext.Provider value={inWords}>
        <GamesContext.Provider value={games}>{page()}</GamesContext.Provider>
      </ExplainContext.Provider>
    </I18nContext.Provider>
  );
}

addEventListener("mousedown", dropFocusOnClick);
firstTranslation(launch?.lang ?? null).then((first) =>
  render(<Game first={first} />, document.body.appendChild(document.createElement("div"))),
);
