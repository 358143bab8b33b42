import "../page/base.css";
import "../page/sheets.css";
import { type JSX, render } from "preact";
import { useMemo } from "preact/hooks";
import { CroupierError } from "../../client/index.ts";
import { useAnswer } from "../page/use-answer.ts";
import { SHELL } from "../words/shell.ts";
import { SpeechContext, speechOf, useSpeech } from "../words/speech.ts";
import { endsSession } from "./explain.ts";
import { Floor } from "./floor.tsx";
import { useLanguage } from "./language.ts";
import { acceptLaunchUrl, signIn } from "./sign-in.ts";
import { dropFocusOnClick } from "./use-keys.ts";
import { Waiting } from "./waiting.tsx";

function Door({ error }: { error: unknown }): JSX.Element {
  const { say } = useSpeech();
  const noGuests = error instanceof CroupierError && error.code === "forbidden";
  return (
    <main class="door stack">
      <h1 class="brand">Croupier</h1>
      {noGuests ? <p role="alert">{say(SHELL.noGuests)}</p> : <Waiting error={error} />}
      {Boolean(error) && !noGuests && !endsSession(error) && (
        <button type="button" class="button primary" onClick={() => location.reload()}>
          {say(SHELL.retry)}
        </button>
      )}
    </main>
  );
}

function Game(): JSX.Element {
  const [language, setLanguage] = useLanguage();
  const { value: arrival, error } = useAnswer(signIn, []);
  const currency = arrival?.wallet.currency ?? "FUN";
  const speech = useMemo(() => speechOf(language, currency), [language, currency]);
  return (
    <SpeechContext.Provider value={speech}>
      {arrival ? <Floor arrival={arrival} onLanguage={setLanguage} /> : <Door error={error} />}
    </SpeechContext.Provider>
  );
}

acceptLaunchUrl();
addEventListener("mousedown", dropFocusOnClick);
render(<Game />, document.body.appendChild(document.createElement("div")));
