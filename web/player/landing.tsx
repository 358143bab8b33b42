import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Action } from "../page/action.tsx";
import { Loading } from "../page/problem.tsx";
import { endsSession } from "../play/explain.ts";
import { useI18n } from "../words/i18n.ts";
import { tellParent } from "./frame.ts";
import { CasinoButton } from "./header.tsx";
import type { Launch } from "./launch.ts";
import { chooseGuestPlay, ForeignLink, type Visit } from "./sign-in.ts";

interface Props {
  visit: Visit | undefined;
  /** Why there is no visit. */
  error: unknown;
  launch: Launch | null;
  onRetry(): void;
}

/** What is shown to someone who is not, or not yet, in the game. */
export function Landing({ visit, error: unreachable, launch, onRetry }: Props): JSX.Element {
  const { say } = useI18n();
  const error = visit?.kind === "refused" ? visit.error : unreachable;
  const origins = visit?.games.frameOrigins ?? [];
  const ended = endsSession(error);
  useEffect(() => {
    if (ended) tellParent(origins, { type: "session-expired" });
  }, [ended]);

  function content(): JSX.Element {
    if (visit && !launch && !visit.games.guests) return <p role="alert">{say("shell.noGuests")}</p>;
    if (error instanceof ForeignLink) return <p role="alert">{say("shell.foreignLink")}</p>;
    if (visit?.kind === "undecided") {
      const playAsGuest = (): void => {
        chooseGuestPlay();
        onRetry();
      };
      return (
        <>
          <p role="alert">{say("shell.notSignedIn")}</p>
          <Action label={say("shell.playAsGuest")} onPress={playAsGuest} />
        </>
      );
    }
    return (
      <>
        <Loading error={error} />
        {Boolean(error) && !ended && <Action look="button primary" label={say("shell.retry")} onPress={onRetry} />}
        {ended && <CasinoButton to="lobby" launch={launch} origins={origins} look="button primary" />}
      </>
    );
  }

  return (
    <main class="landing stack">
      {(visit || Boolean(error)) && <h1 class="brand">{visit?.games.brand.name ?? "Croupier"}</h1>}
      {content()}
    </main>
  );
}
