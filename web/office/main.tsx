import { webGames } from "../games/registry.ts";
import { GamesContext } from "../play/game.ts";
import { learnTimeZone } from "./parts/time.ts";
import "../page/base.css";
import "../page/sheets.css";
import "./look.css";
import "./sheets.css";
import { type JSX, render } from "preact";
import { useMemo, useState } from "preact/hooks";
import { CroupierError, listGames, staffClient } from "../../client/index.ts";
import { loadConfig, type PageConfig } from "../page/config.ts";
import { ExplainContext } from "../page/problem.tsx";
import { useAnswer } from "../page/use-answer.ts";
import { explain } from "./parts/explain.ts";
import { learnCurrencies } from "./parts/format.ts";
import { chosenCasino, cutTo } from "./shell/casino.tsx";
import { Landing, Waiting } from "./shell/landing.tsx";
import { Shell } from "./shell/shell.tsx";
import { identify } from "./sign-in/identify.ts";
import type { Identity } from "./sign-in/identity.ts";

function SignedIn({ config, identity }: { config: PageConfig; identity: Identity }): JSX.Element {
  const [lapsed, setLapsed] = useState(false);
  const { value, error, reload } = useAnswer(async () => {
    const watched: typeof fetch = async (...request) => {
      const response = await fetch(...request);
      if (response.status === 401) setLapsed(true);
      return response;
    };
    const url = config.apiUrl;
    const staff = staffClient({ url, token: identity.token, fetch: watched, attempts: 3 });
    const [me, catalogue, { platforms }] = await Promise.all([staff.me(), listGames({ url }), staff.platforms()]);
    learnCurrencies(catalogue.decimals);
    learnTimeZone(me.timeZone);
    const casino = chosenCasino(me);
    return casino === null
      ? { staff, me, catalogue, casino, platforms: platforms.map(({ name }) => name).sort() }
      : { staff: cutTo(staff, casino), me, catalogue, casino, platforms: [casino] };
  }, []);
  const games = useMemo(() => webGames(value?.catalogue, { ownPages: false }), [value]);
  if (lapsed) return <Landing identity={identity} trouble="Your sign-in has lapsed or was not accepted." />;
  if (error instanceof CroupierError && error.code === "forbidden") {
    return <Landing identity={identity} trouble="You are signed in, but have no role here. Ask to be given one." />;
  }
  if (!value) return <Waiting error={error} />;
  return (
    <GamesContext.Provider value={games}>
      <Shell {...value} relearn={reload} identity={identity} />
    </GamesContext.Provider>
  );
}

function Start(): JSX.Element {
  const { value, error } = useAnswer(async () => {
    const config = await loadConfig();
    return { config, identity: await identify(config) };
  }, []);
  if (!value) return <Waiting error={error} />;
  return value.identity.signedIn ? <SignedIn {...value} /> : <Landing identity={value.identity} />;
}

render(
  <ExplainContext.Provider value={explain}>
    <Start />
  </ExplainContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
