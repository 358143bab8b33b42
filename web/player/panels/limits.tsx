import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Limit, LimitTerms, Protection } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Choice, Input, Submit, withValues } from "../../page/field.tsx";
import { Loading, Problem } from "../../page/problem.tsx";
import { useAnswer, useAttempt } from "../../page/use-answer.ts";
import { explainClosure } from "../../play/explain.ts";
import { useSession } from "../../play/session.ts";
import { parseAmount } from "../../words/amount.ts";
import { counted } from "../../words/duration.ts";
import { EXCLUSION, KIND_NAMES, LIMITS, PERIOD_NAMES, REALITY } from "../../words/protection.ts";
import { FIGURES, REFUSALS } from "../../words/refusals.ts";
import { SHELL } from "../../words/shell.ts";
import { type Phrases, useI18n } from "../../words/speech.ts";
import { SessionFigures } from "./reality-check.tsx";
import { REMINDER_MINUTES, type Reminder } from "./use-reality-check.ts";

const EXCLUSION_DAYS = [1, 7, 30, 180, 365];

interface RowProps {
  limit: Limit;
  setBy: Limit["setBy"];
  onLift(): void;
}

/** The casino's limit and the player's own are two rows, each with its own figures. Both hold. */
function LimitRow({ limit, setBy, onLift }: RowProps): JSX.Element | null {
  const { say, money, time } = useI18n();
  const { amount, pending } = limit[setBy];
  if (amount === null) return null;
  const remaining = Math.max(0, amount - limit.used - limit.reserved);
  const notes = [
    say(LIMITS[setBy]),
    say(LIMITS.left, { amount: money(remaining), time: time(limit.resetsAt) }),
    pending &&
      say(pending.amount === null ? LIMITS.ends : LIMITS.rises, {
        amount: money(pending.amount ?? 0),
        time: time(pending.effectiveAt),
      }),
  ];
  return (
    <li>
      <div>
        <b>
          {say(KIND_NAMES[limit.kind])}: {money(amount)} {say(PERIOD_NAMES[limit.period])}
        </b>
        <div class="muted">{notes.filter(Boolean).join(" · ")}</div>
      </div>
      {setBy === "player" && pending?.amount !== null && <Action label={say(LIMITS.lift)} onPress={onLift} />}
    </li>
  );
}

interface Section {
  protection: Protection;
  onChange(): void;
}

function MoneyLimits({ protection, onChange }: Section): JSX.Element {
  const speech = useI18n();
  const { say, decimals } = speech;
  const { player, games, wallet } = useSession();
  const { currency } = protection;
  const scope =
    currency === "FUN" ? LIMITS.playMoneyOnly : games.singleCurrency ? LIMITS.onlyCurrency : LIMITS.perCurrency;
  // A casino's own wallet takes its deposits where we cannot see them.
  const { deposit: _, ...playLimits } = KIND_NAMES;
  const saving = useAttempt();
  const [mistyped, setMistyped] = useState(false);
  const save = (terms: LimitTerms): void => saving.run(() => player.setLimit(terms).then(onChange));
  const optionsOf = (names: Phrases): [string, string][] =>
    Object.entries(names).map(([value, name]) => [value, say(name)]);
  const amountLabel = `${say(LIMITS.amount)} (${protection.currency})`;
  const submit = withValues(({ kind, period, amount: typed = "" }) => {
    const amount = parseAmount(typed, decimals);
    setMistyped(amount === null);
    if (amount !== null) save({ kind, period, amount } as LimitTerms);
  });
  return (
    <>
      <p>
        {say(scope, { currency })} {wallet.platform && say(LIMITS.theseGamesOnly)}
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
          <li key={closure.kind + closure.setBy}>{explainClosure(speech, closure)}</li>
        ))}
        {protection.limits.length + protection.closures.length === 0 && <li>{say(LIMITS.none)}</li>}
      </ul>
      <form class="row" onSubmit={submit}>
        <Choice label={say(LIMITS.kind)} name="kind" options={optionsOf(wallet.platform ? playLimits : KIND_NAMES)} />
        <Choice label={say(LIMITS.period)} name="period" options={optionsOf(PERIOD_NAMES)} />
        <Input
          label={amountLabel}
          name="amount"
          inputMode="decimal"
          size={10}
          autocomplete="off"
          aria-invalid={mistyped}
        />
        <Submit look="button primary" label={say(LIMITS.set)} />
      </form>
      <Problem error={mistyped ? say(decimals === 0 ? LIMITS.badWholeAmount : LIMITS.badAmount) : saving.error} />
      <p class="muted">{say(LIMITS.delay)}</p>
    </>
  );
}

function Exclusion({ protection: { exclusion }, onChange }: Section): JSX.Element {
  const { say, time, language } = useI18n();
  const { player } = useSession();
  const saving = useAttempt();
  const until = exclusion?.until ? say(FIGURES.until, { time: time(exclusion.until) }) : "";
  const lengths = EXCLUSION_DAYS.map((days): [string, string] => [String(days), counted(language, days, "day")]);
  const submit = withValues(({ days }) =>
    saving.run(() => player.exclude({ days: days === "ever" ? null : Number(days) }).then(onChange)),
  );
  return (
    <form class="stack" onSubmit={submit}>
      <h3>{say(EXCLUSION.title)}</h3>
      <Problem error={exclusion && `${say(REFUSALS.excluded)} ${until}`} />
      <label class="consent">
        <input type="checkbox" required />
        {say(EXCLUSION.understood)}
      </label>
      <div class="row">
        <Choice label={say(EXCLUSION.length)} name="days" options={[...lengths, ["ever", say(EXCLUSION.forGood)]]} />
        <Submit look="button danger" label={say(EXCLUSION.exclude)} />
      </div>
      <Problem error={saving.error} />
    </form>
  );
}

interface Props {
  reminder: Reminder;
  onChange(): void;
  onClose(): void;
}

export function Limits({ reminder, onChange, onClose }: Props): JSX.Element {
  const { say, language } = useI18n();
  const { value, error, reload } = useAnswer(useSession().player.protection, []);
  return (
    <Dialog title={say(SHELL.limits)} onClose={onClose}>
      {(!value || Boolean(error)) && <Loading error={error} />}
      {value && (
        <>
          <MoneyLimits protection={value.protection} onChange={reload} />
          <h3>{say(REALITY.title)}</h3>
          <SessionFigures realityCheck={value.realityCheck} />
          <div class="row">
            <Choice
              label={say(REALITY.every)}
              options={REMINDER_MINUTES.map((minutes) => [minutes, counted(language, minutes, "minute")])}
              value={reminder.minutes}
              onChange={(event) => reminder.setMinutes(Number(event.currentTarget.value))}
            />
          </div>
          <Exclusion
            protection={value.protection}
            onChange={() => {
              reload();
              onChange();
            }}
          />
        </>
      )}
    </Dialog>
  );
}
