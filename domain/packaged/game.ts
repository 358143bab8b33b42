// Gives a package's rules all that the server asks of a game: a table for each wallet, clocks, money and voids.
import type { MoneyCommand } from "../account/commands.ts";
import type { Changes, Context, Game, SeatMoney } from "../games/game.ts";
import { checkCommitment, commitSeed } from "../games/venue.ts";
import { present } from "../invariant.ts";
import { type Currency, MAX_AMOUNT, MAX_STAKE, type WalletId } from "../money.ts";
import { isRefusal, type Refusal, refuse, refuseField } from "../refusal.ts";
import { abandonedAt, checkVoidable, ifFree, NO_SUCH_ROUND } from "../round.ts";
import { withoutPrivate } from "../stream.ts";
import { act, placeBet, playOut, redo } from "./decide.ts";
import type { AnyValues } from "./fields.ts";
import { prefixOf } from "./ids.ts";
import { type PackageRound, packageRound, type RoundEvent } from "./round.ts";
import { type AnyRules, type GameDefinition, rulesOf, type Stakes, stakesOf } from "./rules.ts";
import { type PackageTable, packageTable, type TableEvent } from "./table.ts";
import { viewPackageRound } from "./view.ts";

/** What a currency's settings say about the games of packages. */
export type PackageTerms = { scale?: number; gameStakes?: Record<string, { min: number; max: number }> };

export interface PackageSettings {
  currencies?: Readonly<Record<Currency, PackageTerms>>;
}

interface BetCommand {
  type: "bet";
  stake: number;
  fields: AnyValues;
  clientSeed?: string | undefined;
  commitment?: string | undefined;
  freeRound?: string | undefined;
}

/** Its `type` is the name of one of the game's actions. */
interface ActionCommand {
  type: string;
  fields: AnyValues;
  turn?: number | undefined;
}

export type PackageCommand = { type: "advise" } | BetCommand | ActionCommand;

type TableChanges = Changes<TableEvent, RoundEvent>;
type TableContext = Context<PackageSettings>;
export type PackageGame = Game<PackageTable, TableEvent, PackageRound, RoundEvent, PackageCommand, PackageSettings>;

export const NO_ADVICE = refuse("wrong-phase", "This game gives no advice.");

/** Those that the config gives, or else the game's own at the currency's scale. */
export function stakesIn(rules: AnyRules, { currencies }: PackageSettings, currency: Currency): Stakes {
  const { scale = 1, gameStakes } = currencies?.[currency] ?? {};
  const { min, max, step } = stakesOf(rules);
  const mostSteps = Math.floor(Math.min(MAX_STAKE, MAX_AMOUNT / rules.maxPayout) / step);
  const scaled = (stake: number): number => step * Math.max(1, Math.min(mostSteps, Math.round((stake * scale) / step)));
  return { step, ...(gameStakes?.[rules.id] ?? { min: scaled(min), max: scaled(max) }) };
}

const opening = (table: PackageTable, { playerId, currency }: WalletId): TableEvent[] =>
  table.owner ? [] : [{ type: "table-opened", currency, private: { playerId } }];

const ends = (events: readonly RoundEvent[]): boolean =>
  events.some(({ type }) => type === "round-settled" || type === "round-voided");

function bet(
  rules: AnyRules,
  table: PackageTable,
  wallet: WalletId,
  { stake, fields, clientSeed = "", commitment, freeRound }: BetCommand,
  context: TableContext,
): TableChanges | Refusal {
  if (table.open) return refuse("round-in-progress", "A round is in progress. Finish it before the next bet.");
  const { min, max } = stakesIn(rules, context.house, wallet.currency);
  if (stake < min || stake > max) return refuseField("stake", `must be from ${min} to ${max}`);
  const changed = checkCommitment(commitment, table.next);
  if (changed) return changed;
  const seed = table.next ?? context.newSeed();
  const roundId = context.newRoundId(table.next?.commitment);
  const terms = {
    roundId,
    package: rules.package ?? rules.id,
    currency: wallet.currency,
    abandonSeconds: context.house.abandonSeconds,
    stake,
    fields,
    ...ifFree({ freeRound }),
    commitment: seed.commitment,
    clientSeed,
    private: { playerId: wallet.playerId, sealed: present(seed.sealed, "the sealed seed") },
  };
  const round = placeBet(rules, terms, context.unseal(seed));
  if (isRefusal(round)) return round;
  const awaited: TableEvent = { type: "round-awaited", roundId, deadline: abandonedAt(terms, context.at) };
  const ended: TableEvent[] = ends(round) ? [{ type: "round-ended" }] : [];
  return { opens: roundId, round, venue: [...opening(table, wallet), awaited, ...ended, commitSeed(context)] };
}

/** Tells the table what happened in its round. */
function inRound(round: PackageRound, events: RoundEvent[], { at }: TableContext): TableChanges {
  if (round.status !== "playing") return { venue: [], round: events };
  const awaited: TableEvent = { type: "round-awaited", roundId: round.id, deadline: abandonedAt(round, at) };
  return { venue: [ends(events) ? { type: "round-ended" } : awaited], round: events };
}

function checkTurn(round: PackageRound, { turn = round.moves.length }: ActionCommand): Refusal | null {
  if (round.status !== "playing") {
    return round.decisions.at(-1)?.by === "system"
      ? refuse("timed-out", "The round was left too long, and the system played it out. Bet again.")
      : refuse("wrong-phase", `This round is already ${round.status}. Bet again.`);
  }
  if (turn === round.moves.length) return null;
  return refuse("wrong-phase", `The round is at turn ${round.moves.length}, not ${turn}. Read it again.`);
}

function moneyOf(game: string, before: PackageRound | null, event: RoundEvent): MoneyCommand | null {
  const terms = { game, pocket: "balance", ...ifFree(event.type === "bet-placed" ? event : (before ?? {})) } as const;
  if (event.type === "bet-placed") {
    const { roundId, stake, most } = event;
    return { ...terms, type: "open", roundId, total: stake, cover: stake, most, first: true };
  }
  const { id: roundId, staked, paid, endedAt } = present(before, "the bet");
  switch (event.type) {
    case "action-taken":
      return event.cost > 0 ? { ...terms, type: "raise", roundId, amount: event.cost } : null;
    case "played-out":
      return null;
    case "round-settled":
      return { ...terms, type: "settle", roundId, staked, paid: event.paid };
    case "round-voided":
      return { ...terms, type: "void", roundId, staked, paid, settledAt: endedAt };
  }
}

function resultOf({ staked, paid }: PackageRound): string | null {
  if (paid === null) return null;
  if (paid === staked) return "push";
  return paid > staked ? "win" : "lose";
}

function freeRoundsOf(rules: AnyRules): PackageGame["freeRounds"] {
  if ((rules.maxStaked ?? 1) !== 1) return undefined;
  const fits = (stake: number, { min, max, step }: Stakes): boolean =>
    stake >= min && stake <= max && stake % step === 0;
  return {
    stakes(house, currency) {
      const range = stakesIn(rules, house, currency);
      const round = Array.from(String(range.max), (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
      return [...new Set([range.min, ...round, range.max])].filter((stake) => fits(stake, range));
    },
    betAt: (stake, house, currency) => (fits(stake, stakesIn(rules, house, currency)) ? { stake } : undefined),
  };
}

/** Without its `definition` a game can be read, booked and voided, but neither played nor verified. */
export function packageGame(id: string, definition?: GameDefinition): PackageGame {
  const rulesAt = (version: string): AnyRules =>
    present(rulesOf(definition, version), `version ${version} of the game ${id}`);

  return {
    id,
    venuePrefixes: [prefixOf(id)],
    venue: packageTable,
    round: packageRound,

    roundsAt: ({ open, last }) => ({ open: open?.roundId ?? null, last }),
    roundToLoad: ({ open }, at) => (open && at >= open.deadline ? open.roundId : null),
    owner: (table) => table.owner,
    openFor: (wallet, context) => [...opening(packageTable.initialState, wallet), commitSeed(context)],
    freeRounds: definition && freeRoundsOf(definition.rules),
    deadline: ({ venue }) => venue.open?.deadline ?? null,

    decide({ venue, round }, wallet, command, context) {
      if ("stake" in command) return bet(present(definition, `the game ${id}`).rules, venue, wallet, command, context);
      if (!("fields" in command)) return NO_ADVICE;
      if (round?.playerId !== wallet.playerId) return NO_SUCH_ROUND;
      const move = { action: command.type, fields: command.fields };
      const events =
        checkTurn(round, command) ?? act(rulesAt(round.rulesVersion), round, move, context.unseal(round.seed));
      return isRefusal(events) ? events : inRound(round, events, context);
    },

    onDeadline(state, context) {
      const round = present(state.round, "the abandoned round");
      return inRound(round, playOut(rulesAt(round.rulesVersion), round, context.unseal(round.seed)), context);
    },

    void({ round }, reason, context) {
      const serverSeed = round.serverSeed ?? context.unseal(round.seed);
      return (
        checkVoidable(round) ?? inRound(round, [{ type: "round-voided", serverSeed, private: { reason } }], context)
      );
    },

    reseed: (table, context) => (table.next ? [commitSeed(context)] : []),
    dropRound: () => [{ type: "round-ended" }],

    transfers(before, event): SeatMoney[] {
      const command = moneyOf(id, before, event);
      const playerId = event.type === "bet-placed" ? event.private?.playerId : before?.playerId;
      return command ? [{ seat: 1, playerId: playerId ?? null, command }] : [];
    },
    dues: () => [],
    payDue: () => [],

    outcome(round) {
      const { playerId, staked, paid, theory } = round;
      const bets = [{ type: "main", unit: round.bet.stake, staked, paid } as const];
      const seat = { seat: 1, playerId, staked, paid, result: resultOf(round), category: null, bets };
      return { shared: false, theory, seats: [seat] };
    },

    involves: (round, playerId) => round.playerId === playerId,
    view: (round, head, viewer) => viewPackageRound(id, round, head, viewer),
    // A live round's events hold only what its player sees.
    disclose: withoutPrivate,

    missingRules: ({ rulesVersion, package: name }) =>
      rulesOf(definition, rulesVersion) ? null : `version ${rulesVersion} of the game ${id}, from the package ${name}`,
    redo(before, event, stamp, serverSeed) {
      const version = before?.rulesVersion ?? (event.type === "bet-placed" ? event.rulesVersion : "");
      return redo(rulesAt(version), before, event, stamp, serverSeed);
    },
  };
}
