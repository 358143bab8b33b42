import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LedgerEntry, PlayerClient, Round } from "../../../client/index.ts";
import { spendableChange } from "../../page/ledger.ts";
import { Problem } from "../../page/problem.tsx";
import { Facts, type Pairs, Tiles } from "../../page/sheet.tsx";
import { Stepper } from "../../page/stepper.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { useGames, type WebGames } from "../../play/game.ts";
import { isWinOwed, owedText } from "../../play/owed.ts";
import { type I18n, useI18n } from "../../words/i18n.ts";
import { Fairness } from "./fairness.tsx";
import "./panels.css";

/** The other seats of a shared round are paid just after its end. */
const PAID_WITHIN_MS = 60_000;
const MOST_PAGES = 10;

export function moneyOf(games: WebGames, round: Round): { staked: number; paid: number | null } {
  const seats = games.get(round.game).seatsOf(round);
  return seats.find(({ you }) => you) ?? { staked: 0, paid: null };
}

/** Of the balance and the meter together. */
interface Funds {
  before: number;
  /** What the round's own entries came to. */
  net: number;
  after: number;
}

/** From before the round's first entry to after its last. Null if the ledger does not say. */
async function fundsAround(player: PlayerClient, { id, startedAt, endedAt }: Round): Promise<Funds | null> {
  const period = { from: startedAt, to: new Date(Date.parse(endedAt ?? startedAt) + PAID_WITHIN_MS).toISOString() };
  const entries: LedgerEntry[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages === 0 || cursor; pages++) {
    if (pages === MOST_PAGES) return null;
    const page = await player.ledger({ ...period, cursor, limit: 100 });
    entries.push(...page.items.filter(({ roundId }) => roundId === id));
    cursor = page.cursor ?? undefined;
  }
  const [last, first] = [entries[0], entries.at(-1)];
  if (typeof first?.balance !== "number" || typeof last?.balance !== "number") return null;
  return {
    before: first.balance + first.meter - spendableChange(first),
    net: entries.reduce((sum, entry) => sum + spendableChange(entry), 0),
    after: last.balance + last.meter,
  };
}

/** With whatever else moved between the two, so that the figures add up. */
function fundsTiles({ say, money, net: signed }: I18n, { before, net, after }: Funds, won: number): Pairs {
  const moves = [
    [say("history.voided"), net - won],
    [say("history.otherMoney"), after - before - net],
  ] as const;
  return [
    [say("history.before"), money(before)],
    ...moves.filter(([, amount]) => amount !== 0).map(([name, amount]) => [name, signed(amount)] as const),
    [say("history.after"), money(after)],
  ];
}

interface Props {
  player: PlayerClient;
  round: Round;
  /** Only where we keep the player's money, and the token may read the ledger. */
  withFunds?: boolean;
  checkFirst?: boolean;
}

function Replay({ player, round, withFunds }: Props): JSX.Element {
  const i18n = useI18n();
  const { say, money } = i18n;
  const [at, setAt] = useState(0);
  const { value: funds, error } = useAnswer(async () => withFunds && fundsAround(player, round), [round.id]);
  const games = useGames();
  const { framesOf, recordedFrames, termsOf, Drawn } = games.get(round.game);
  const evidence = useAnswer(async () => recordedFrames && player.evidence(round.id), [round.id]);
  const { staked, paid } = moneyOf(games, round);
  const end = { status: say(`status.${round.status}`), amount: money(paid ?? 0) };
  const isOwed = isWinOwed(round);
  const ended = isOwed ? `${end.status}.` : say("history.ended", end);
  const caption = round.status === "voided" ? say("shell.voided") : ended;
  const recorded = evidence.value && recordedFrames?.(i18n, round, evidence.value);
  const frames = [...(recorded ?? framesOf(i18n, round)), { round, caption }];
  const frame = frames[at];
  const figures: Pairs = [
    ...(termsOf?.(i18n, round) ?? []),
    [say("history.staked"), money(staked)],
    [say(isOwed ? "owed.owed" : "history.paid"), money(paid ?? 0)],
    ...(funds ? fundsTiles(i18n, funds, round.status === "voided" ? (paid ?? 0) - staked : funds.net) : []),
  ];
  return (
    <section class="replay stack">
      <span class="badge">
        {say("history.replay")} · {i18n.time(round.startedAt)}
      </span>
      <Stepper at={at} count={frames.length} onStep={setAt} />
      <p role="status">{frame?.caption}</p>
      <Drawn round={frame?.round ?? round} />
      <Tiles of={figures} />
      {round.owed && (
        <>
          <p class="owed">{owedText(i18n, round.owed)}</p>
          <Facts
            of={round.owed.map(({ transactionId: id }) => [say("owed.transaction"), <code key={id}>{id}</code>])}
          />
        </>
      )}
      <Problem error={error ?? evidence.error} />
    </section>
  );
}

export function RoundRecord(props: Props): JSX.Element {
  const { say } = useI18n();
  const { player, round, checkFirst } = props;
  if (round.endedAt === null) return <p>{say("history.unfinished")}</p>;
  const parts = [<Replay key="replay" {...props} />, <Fairness key="fairness" player={player} round={round} />];
  return <>{checkFirst ? parts.toReversed() : parts}</>;
}
