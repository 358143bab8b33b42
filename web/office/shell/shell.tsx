import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import icon from "../../icon.svg";
import { Action } from "../../page/action.tsx";
import { linkTo, usePlace } from "../../page/address.ts";
import { Problem } from "../../page/problem.tsx";
import { useAttempt } from "../../page/use-answer.ts";
import { rolesOf } from "../parts/roles.ts";
import { type Staff, StaffContext, useStaff } from "../parts/staff.ts";
import type { Identity } from "../sign-in/identity.ts";
import { CasinoChoice } from "./casino.tsx";
import { Waiting } from "./landing.tsx";
import { keepScroll } from "./scroll.ts";
import { SearchBox } from "./search.tsx";
import { CurrentPage, sectionsFor } from "./sections.tsx";
import "./shell.css";

const REPORT_MS = 10_000;

type Props = Pick<Staff, "staff" | "me" | "catalogue" | "platforms" | "casino" | "relearn"> & { identity: Identity };

function Navigation({ current }: { current: string }): JSX.Element {
  return (
    <nav aria-label="Sections">
      {sectionsFor(useStaff().casino).map(({ path, name, icon: outline }) => (
        <a key={path} href={linkTo([path])} aria-current={path === current ? "page" : undefined}>
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <path d={outline} />
          </svg>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Shell({ identity, ...known }: Props): JSX.Element {
  const place = usePlace();
  const page = place.path.join("/");
  const [dialog, open] = useState<JSX.Element | null>(null);
  const [done, setDone] = useState<{ text: string } | null>(null);
  const [failure, reportFailure] = useState<string | null>(null);
  const [changes, setChanges] = useState(0);
  const leaving = useAttempt();
  useEffect(keepScroll, []);
  useEffect(() => open(null), [page]);
  useEffect(() => {
    const timer = setTimeout(() => setDone(null), REPORT_MS);
    return () => clearTimeout(timer);
  }, [done]);
  if (leaving.busy || leaving.error) {
    return <Waiting error={leaving.error && "You are signed out here, but the sign-in service did not answer."} />;
  }

  const refresh = (): void => setChanges((count) => count + 1);
  const report = (text: string): void => {
    setDone({ text });
    refresh();
  };
  const { me } = known;
  return (
    <StaffContext.Provider value={{ ...known, open, report, reportFailure, refresh, changes }}>
      <div class="office">
        <header>
          <div class="house">
            <img src={icon} alt="" />
            <b>Croupier</b>
            <CasinoChoice />
          </div>
          <SearchBox />
          <div class="who">
            <b>{identity.name ?? me.id}</b>
            <small class="muted">{rolesOf(known).join(", ")}</small>
            <Action label="Sign out" onPress={() => leaving.run(identity.signOut)} />
          </div>
        </header>
        <Navigation current={place.path[0] || "floor"} />
        <main class="stack">
          <CurrentPage key={page} {...place} />
          <p class="muted">All times are in {me.timeZone}, as the books are kept.</p>
          {failure && (
            <div class="notice bad failed">
              <Problem error={failure} />
              <Action label="Dismiss" onPress={() => reportFailure(null)} />
            </div>
          )}
          <div role="status" class="done">
            {done && <p class="user-text">{done.text}</p>}
          </div>
        </main>
        {dialog}
      </div>
    </StaffContext.Provider>
  );
}
