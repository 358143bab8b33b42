import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Limit, LimitTerms, Protection, ProtectionAnswer } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Choice, Input, Submit, withValues } from "../../page/field.tsx";
import { Loading, Problem } from "../../page/problem.tsx";
import { Outcome } from "../../page/task.tsx";
import { type Answer, useAttempt } from "../../page/use-answer.ts";
import { explainClosure, isConnectionFault } from "../../play/explain.ts";
import { useSession } from "../../play/session.ts";
import { parseAmount } from "../../words/amount.ts";
import { counted } from "../../words/duration.ts";
import { useI18n } from "../../words/i18n.ts";
import { SessionFigures } from "./reality-check.tsx";
import type { Reminder } from "./use-reality-check.ts";

const EXCLUSION_DAYS = [1, 7, 30, 180, 365];

interface RowProps {
  limit: Limit;
  setBy: Limit["setBy"];
  onLift(): Promise<unknown>;
}

/** The casino's limit and the player's own are two rows, each with its own figures. Both hold. */
function LimitRow({ limit, setBy, onLift }: RowProps): JSX.Element | null {
  const { say, money, time } = useI18n();
  const lifting = useAttempt();
  const { amount, pending } = limit[setBy];
  if (amount === null) return null;
  const remaining = Math.max(0, amount - limit.used - limit.reserved);
  const notes = [
    say(`limits.${setBy}`),
    say("limits.left", { amount: money(remaining), time: time(limit.resetsAt) }),
    pending &&
      say(pending.amount === null ? "limits.ends" : "limits.rises", {
        amount: money(pending.amount ?? 0),
        time: time(pending.effectiveAt),
      }),
  ];
  return (
    <li>
      <div>
        <b>
          {say(`limitKind.${limit.kind}`)}: {money(amount)} {say(`limitPeriod.${limit.period}`)}
        </b>
        <div class="muted">{notes.filter(Boolean).join(" · ")}</div>
      </div>
      {setBy === "player" && pending?.amount !== null && (
        <Action label={say("limits.lift")} onPress={() => lifting.run(onLift)} />
      )}
      <Outcome of={lifting} />
    </li>
  );
}

interface Section {
  protection: Protection;
  onChange(): void;
}

function MoneyLimits({ protection, onChange }: Section): JSX.Element {
  const i18n = useI18n();
  const { say, optionsOf, decimals } = i18n;
  const { player, games, wallet } = useSession();
  const { currency } = protection;
  const scope =
    currency === "FUN" ? "limits.playMoneyOnly" : games.singleCurrency ? "limits.onlyCurrency" : "limits.perCurrency";
  // A casino's own wallet takes its deposits where we cannot see them.
  const kinds = optionsOf("limitKind").filter(([kind]) => kind !== "deposit" || !wallet.platform);
  const saving = useAttempt();
  const [mistyped, setMistyped] = useState(false);
  const save = (terms: LimitTerms): Promise<unknown> => player.setLimit(terms).finally(onChange);
  const amountLabel = `${say("limits.amount")} (${protection.currency})`;
  const submit = withValues(({ kind, period, amount: typed = "" }) => {
    const amount = parseAmount(typed, decimals);
    setMistyped(amount === null);
    if (amount !== null) saving.run(() => save({ kind, period, amount } as LimitTerms));
  });
  return (
    <>
      <p>
        {say(scope, { currency })} {wallet.platform && say("limits.theseGamesOnly")}
      </p>
      <ul class="limit-list" aria-live="polite">
        {protection.limits.flatMap((limit) =>
          (["player", "operator"] as const).map((setBy) => (
            <LimitRow
              key={limit.kind + limit.period + setBy}
              limit={limit}
              setBy={setBy}
              onLift={() => save({ kind: limit.kind, period: limit.period, amount: null })}
            />
          )),
        )}
        {protection.closures.map((closure) => (
          <li key={closure.kind + closure.setBy}>{explainClosure(i18n, closure)}</li>
        ))}
        {protection.limits.length + protection.closures.length === 0 && <li>{say("limits.none")}</li>}
      </ul>
      <form class="row" onSubmit={submit}>
        <Choice label={say("limits.kind")} name="kind" options={kinds} />
        <Choice label={say("limits.period")} name="period" options={optionsOf("limitPeriod")} />
        <Input
          label={amountLabel}
          name="amount"
          inputMode="decimal"
          size={10}
          autocomplete="off"
          aria-invalid={mistyped}
        />
        <Submit look="button primary" label={say("limits.set")} />
      </form>
      {mistyped ? (
        <Outcome of={{ busy: false, error: say(decimals === 0 ? "limits.badWholeAmount" : "limits.badAmount") }} />
      ) : (
        <Outcome of={saving} failure={isConnectionFault(saving.error) ? undefined : say("limits.failed")} />
      )}
      <p class="muted">{say("limits.delay")}</p>
    </>
  );
}

function Exclusion({ protection: { exclusion }, onChange }: Section): JSX.Element {
  const { say, time, language } = useI18n();
  const { player } = useSession();
  const saving = useAttempt();
  const until = exclusion?.until ? say("figures.until", { time: time(exclusion.until) }) : "";
  const lengths = EXCLUSION_DAYS.map((days): [string, string] => [String(days), counted(language, days, "day")]);
  // A request whose answer was lost may have gone through, which the next read shows.
  const [untilAtPress, setUntilAtPress] = useState(exclusion?.until);
  const error = exclusion?.until === untilAtPress && saving.error;
  const standing = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (exclusion?.until !== untilAtPress) standing.current?.scrollIntoView({ block: "nearest" });
  }, [exclusion?.until]);
  const submit = withValues(({ days }) => {
    setUntilAtPress(exclusion?.until);
    saving.run(() => player.exclude({ days: days === "ever" ? null : Number(days) }).finally(onChange));
  });
  return (
    <form class="stack" onSubmit={submit}>
      <h3>{say("exclusion.title")}</h3>
      <label class="consent">
        <input type="checkbox" required />
        {say("exclusion.understood")}
      </label>
      <div class="row">
        <Choice
          label={say("exclusion.length")}
          name="days"
          options={[...lengths, ["ever", say("exclusion.forGood")]]}
        />
        <Submit look="button danger" label={say("exclusion.exclude")} />
      </div>
      <Outcome of={{ ...saving, error }} failure={say(exclusion ? "exclusion.notExtended" : "exclusion.failed")} />
      <div ref={standing}>
        <Problem error={exclusion && `${say("refusal.excluded")} ${until}`} />
      </div>
    </form>
  );
}

interface Props {
  reminder: Reminder;
  protection: Answer<ProtectionAnswer>;
  onClose(): void;
}

export function Limits({ reminder, protection: { value, error, reload }, onClose }: Props): JSX.Element {
  const { say, language } = useI18n();
  useEffect(reload, []);
  return (
    <Dialog title={say("shell.limits")} onClose={onClose}>
      {(!value || Boolean(error)) && <Loading error={error} />}
      {value && (
        <>
          <MoneyLimits protection={value.protection} onChange={reload} />
          <h3>{say("reality.title")}</h3>
          <SessionFigures realityCheck={value.realityCheck} />
          <div class="row">
            <Choice
              label={say("reality.every")}
              options={reminder.choices.map((minutes) => [minutes, counted(language, minutes, "minute")])}
              value={reminder.minutes}
              onChange={(event) => reminder.setMinutes(Number(event.currentTarget.value))}
            />
          </div>
          <Exclusion protection={value.protection} onChange={reload} />
        </>
      )}
    </Dialog>
  );
}
