// A round in plain text, which `croupier replay` prints and the back office offers as a reply to a player.

import type { AnyRoundView } from "../../domain/games/built-in.ts";
import type { Audience, GameEntry } from "../../domain/games/entry.ts";
import type {
  LateCommandView,
  ReplayAnswer,
  ReplayStep,
  StepWallet,
} from "../../functions/features/rounds/replay-view.ts";
import { checkLines, owedLines, paragraphs } from "./lines.ts";

export interface Reading {
  /** Set when the timeline is for a player's eyes. */
  player?: string | undefined;
  timeZone: string;
  /** In that zone. */
  time(iso: string): string;
  /** In the round's currency. */
  money(minorUnits: number): string;
  gameOf(round: AnyRoundView): Narrator;
}

type Narrator = Pick<GameEntry<unknown, AnyRoundView>, "name" | "narrate">;

const isCorrection = ({ type }: { type: string }): boolean => type === "clock-corrected";

/** An event of a later release shows as its type. */
export function narrate(game: Narrator, { events, round }: ReplayStep, audience: Audience): string[] {
  return events.flatMap((event) =>
    isCorrection(event)
      ? "The server's clock had been wrong, and the round's time was corrected."
      : (game.narrate(event, round, audience) ?? `${event.type}.`),
  );
}

const POCKET_NAMES = { balance: "balance", meter: "meter", inPlay: "in play" } as const;
const PLAYER_POCKETS = Object.keys(POCKET_NAMES) as (keyof typeof POCKET_NAMES)[];

const mayKnow = ({ player }: Reading, playerId: string): boolean => (player ?? playerId) === playerId;

function walletLine(wallet: StepWallet, { money }: Reading): string[] {
  const moved = PLAYER_POCKETS.filter((pocket) => pocket === "balance" || wallet[pocket] !== wallet.before[pocket]);
  const figures = moved.map((pocket) => {
    const [before, after] = [wallet.before[pocket], wallet[pocket]];
    if (before === null || after === null) return `balance kept by ${wallet.platform}`;
    return `${POCKET_NAMES[pocket]} ${before === after ? money(after) : `${money(before)} -> ${money(after)}`}`;
  });
  return wallet.entries.length > 0 ? [`Wallet of ${wallet.playerId}: ${figures.join(", ")}.`] : [];
}

function lateLine({ seat, action, street, receivedAt, lateMs }: LateCommandView, { time }: Reading): string {
  const command = `"${action}"${street ? ` before the ${street}` : ""} from seat ${seat ?? "?"}`;
  const margin =
    lateMs === null ? "" : `, ${Math.abs(lateMs) / 1000} s ${lateMs < 0 ? "before" : "after"} the deadline`;
  return `Too late: ${command} reached us at ${time(receivedAt)}${margin}.`;
}

/** A seat can change hands while the bets are open. */
function holderOf(steps: readonly ReplayStep[], seat: number): string | undefined {
  const staked = (wallet: StepWallet): boolean => wallet.seat === seat && wallet.inPlay > wallet.before.inPlay;
  return steps.flatMap(({ wallets }) => wallets).findLast(staked)?.playerId;
}

function handoverLines(steps: readonly ReplayStep[], index: number, reading: Reading): string[] {
  const seats = new Set(steps[index]?.wallets.map(({ seat }) => seat));
  return [...seats].flatMap((seat) => {
    const [before, now] = [index, index + 1].map((count) => holderOf(steps.slice(0, count), seat));
    if (now === undefined || now === before || (before === undefined && now === holderOf(steps, seat))) return [];
    return [`Seat ${seat} is ${before ? "now " : ""}held by ${mayKnow(reading, now) ? now : "another player"}.`];
  });
}

function stepLines(replay: ReplayAnswer, index: number, step: ReplayStep, reading: Reading): string[] {
  const { time, money, player } = reading;
  const wallets = step.wallets.filter(({ playerId }) => mayKnow(reading, playerId));
  const before = replay.steps[index - 1]?.round;
  const byClock = step.actor.kind === "system" && !step.events.some(isCorrection) && before?.deadline;
  const notes = player === undefined ? step.events.flatMap(({ reason }) => (reason ? [reason] : [])) : [];
  const sees = (seat: number): boolean =>
    player === undefined || holderOf(replay.steps.slice(0, index + 1), seat) === player;

  const lines = [
    ...(byClock ? [`The time to act ran out at ${time(byClock)}.`] : []),
    ...handoverLines(replay.steps, index, reading),
    ...narrate(reading.gameOf(step.round), step, { money, sees }),
    ...notes.map((reason) => `By ${step.actor.id}, because: ${JSON.stringify(reason)}`),
    ...wallets.flatMap((wallet) => walletLine(wallet, reading)),
    ...replay.lateCommands
      .filter((late) => (late.version ?? replay.round?.version) === step.version && mayKnow(reading, late.playerId))
      .map((late) => lateLine(late, reading)),
  ];
  const lead = `${time(step.at)}  ${step.actor.kind.padEnd(6)}  `;
  return lines.map((line, place) => (place === 0 ? lead : " ".repeat(lead.length)) + line);
}

function heading(round: AnyRoundView, { steps }: ReplayAnswer, reading: Reading): string[] {
  const players = (steps.at(-1)?.wallets ?? []).filter(({ playerId }) => mayKnow(reading, playerId));
  return [
    `Round ${round.id}: ${reading.gameOf(round).name}, ${round.status}`,
    ...(reading.player ? [] : [`Version ${round.version}.`]),
    `Rules ${round.rulesVersion}. Amounts in ${round.currency}. Times in ${reading.timeZone}.`,
    ...players.map(({ seat, playerId }) => `Seat ${seat}: ${playerId}`),
  ];
}

function fairnessLines({ fairness, hash, deadline }: AnyRoundView, { time }: Reading): string[] {
  return [
    ...(deadline ? [`The round is waiting for a decision until ${time(deadline)}.`, ""] : []),
    `Commitment    ${fairness.commitment}`,
    `Server seed   ${fairness.serverSeed ?? "secret until the round ends"}`,
    `Client seeds  ${fairness.clientSeeds.map((seed) => seed || "(none)").join(", ") || "(none)"}`,
    `Round hash    ${hash}`,
  ];
}

export function timeline(replay: ReplayAnswer, reading: Reading): string[] {
  const { round, steps, verification } = replay;
  // What a failed check says can name any account.
  const checks = verification.checks.map((check) =>
    check.ok || reading.player === undefined ? check : { ...check, detail: "" },
  );
  const verdict = [verification.ok ? "Verified:" : "NOT VERIFIED:", ...checkLines(checks)];
  if (!round) return paragraphs("The round's record is too damaged to show.", verdict);
  const story = steps.flatMap((step, index) => stepLines(replay, index, step, reading));
  const owed = round.owed?.filter(({ playerId }) => mayKnow(reading, playerId));
  return paragraphs(
    heading(round, replay, reading),
    owedLines(owed, reading.money),
    story,
    fairnessLines(round, reading),
    verdict,
  );
}
