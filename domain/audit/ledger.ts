import { account, afterMove, entriesOf, fundsBefore } from "../account/account.ts";
import { isFree, type MoneyCommand } from "../account/commands.ts";
import type { Booked } from "../account/events.ts";
import { endsFreeRound } from "../account/free-rounds/grant.ts";
import { eventsOf, type Sha256 } from "../commit.ts";
import type { Funds } from "../money.ts";
import { streamName } from "../stream.ts";
import { checkHash, checkLink, placeOf } from "./chain.ts";
import { firstDifference, tell } from "./difference.ts";
import { linkedAccounts, type ShownCommit } from "./evidence.ts";
import type { Turn } from "./trace.ts";

type Move = Pick<Booked, "entry" | "amount" | "from" | "to">;

/**
 * What a round's command must have booked. This is stated apart from the account's own decider: that one also weighs
 * limits and funds that evidence does not hold, and a check that called it would share its mistakes.
 */
function movesFor(command: MoneyCommand, held: number, meter: number): Move[] {
  if (!("pocket" in command)) return [];
  const { pocket } = command;
  const move = (entry: Move["entry"], amount: number, from: Move["from"], to: Move["to"]): Move[] =>
    amount > 0 ? [{ entry, amount, from, to }] : [];
  if (isFree(command)) {
    if (command.type === "settle") return move("free-win", command.paid, "house", pocket);
    const paid = command.type === "void" ? (command.paid ?? 0) : 0;
    const offMeter = pocket === "meter" ? Math.min(paid, meter) : 0;
    return [
      ...move("free-void", offMeter, "meter", "house"),
      ...move("free-void", paid - offMeter, "balance", "house"),
    ];
  }
  switch (command.type) {
    case "open":
      return [
        ...move("stake", command.total - held, pocket, "inPlay"),
        ...move("refund", held - command.total, "inPlay", pocket),
      ];
    case "raise":
      return move("stake", command.amount, pocket, "inPlay");
    case "refund":
      return move("refund", command.amount, "inPlay", pocket);
    case "settle":
      return [...move("collect", command.staked, "inPlay", "house"), ...move("payout", command.paid, "house", pocket)];
    case "void": {
      const { staked, paid } = command;
      if (paid === null) return move("void", staked, "inPlay", pocket);
      const offMeter = pocket === "meter" ? Math.min(paid, meter + staked) : 0;
      return [
        ...move("void", staked, "house", pocket),
        ...move("void", offMeter, "meter", "house"),
        ...move("void", paid - offMeter, "balance", "house"),
      ];
    }
  }
}

/** Leaves out what an entry notes for the account's own use, such as the day that limits count it on. */
function moneyOf({ entry, amount, from, to, currency, roundId, after }: Booked): object {
  return { entry, amount, from, to, currency, roundId, after };
}

/** A round is free only if the account has counted it against that grant, with the same stake and win. */
function checkGrant(commit: ShownCommit, commands: MoneyCommand[]): string | null {
  const counted = eventsOf(account, commit).flatMap((event): object[] => {
    if (endsFreeRound(event)) {
      const type = event.type === "free-round-settled" ? "settle" : "void";
      return [{ type, roundId: event.roundId, freeRound: event.grantId, amount: event.paid }];
    }
    if (event.type !== "admitted" || event.freeRound === undefined) return [];
    return [{ type: "open", roundId: event.roundId, freeRound: event.freeRound, amount: event.most }];
  });
  const played = commands.filter(isFree).map(({ type, roundId, freeRound, ...amounts }) => {
    const amount = "paid" in amounts ? amounts.paid : "total" in amounts && amounts.total;
    return { type, roundId, freeRound, amount };
  });
  const difference = firstDifference(counted, played, "free rounds");
  return difference && `in ${placeOf(commit)}, ${tell(difference, "the round gives")}`;
}

/** What is known of an account from its earlier commits in the round. */
interface Followed {
  last?: ShownCommit;
  funds?: Funds;
  /** What the round holds of its money. */
  held: number;
  viaPlatform?: boolean;
}

function checkEntries(turn: Turn, commit: ShownCommit, commands: MoneyCommand[], followed: Followed): string | null {
  // A grant that holds its winnings books none with a round. It books their sum at its end, as no round's entries.
  const isHeld = eventsOf(account, commit).some((event) => endsFreeRound(event) && event.held);
  const entries = entriesOf(commit).filter(({ roundId }) => !isHeld || roundId !== undefined);
  const adjoins = followed.last?.version === commit.version - 1;
  const known = (adjoins ? followed.funds : undefined) ?? (entries[0] && fundsBefore(entries[0]));
  let funds = known ?? { balance: 0, meter: 0, inPlay: 0 };
  const expected: object[] = [];
  const apply = (move: Move): void => {
    const next = afterMove(funds, move);
    followed.held += next.inPlay - funds.inPlay;
    funds = next;
    const { id: roundId, currency } = turn.after;
    expected.push({ ...move, currency, roundId, after: [funds.balance, funds.meter, funds.inPlay] });
  };
  followed.viaPlatform ||= entries.some(({ platform }) => platform !== undefined);
  for (const command of commands.filter((each) => !(isHeld && isFree(each)))) {
    // A casino's wallet gives what the record says it gave. Whatever the round then leaves must go straight back.
    const pocket = followed.viaPlatform && "pocket" in command ? command.pocket : undefined;
    const { entry, amount = 0 } = entries[expected.length] ?? {};
    if (pocket && entry === "platform-in") apply({ entry, amount, from: "outside", to: pocket });
    movesFor(command, followed.held, funds.meter).forEach(apply);
    if (pocket && funds[pocket] !== 0)
      apply({ entry: "platform-out", amount: funds[pocket], from: pocket, to: "outside" });
  }
  Object.assign(followed, { last: commit, funds: known && funds });
  const difference = firstDifference(entries.map(moneyOf), expected, "entries");
  return difference && `in ${placeOf(commit)}, ${tell(difference, "the round gives")}`;
}

function checkPlace(turn: Turn, commit: ShownCommit, { last }: Followed, sha256?: Sha256): string | null {
  const linked = turn.commit.private && (turn.commit.private.links?.[commit.stream] ?? 0);
  if (
    commit.at !== turn.commit.at ||
    commit.actor !== turn.commit.actor ||
    commit.version !== (linked ?? commit.version)
  )
    return `${placeOf(commit)} was not written together with ${placeOf(turn.commit)}`;
  if (last && commit.version <= last.version) return `${placeOf(commit)} is out of order`;
  return last?.version === commit.version - 1 ? checkLink(last, commit, sha256) : checkHash(commit, sha256);
}

/**
 * Matches a round's money to its account commits, one for one and in order. Seats without a name are passed over, and
 * so is an account's part in a transaction that `isCut`.
 */
export function checkLedger(
  turns: readonly Turn[],
  ledger: readonly ShownCommit[],
  sha256?: Sha256,
  isCut?: (turn: Turn, stream: string) => boolean,
): string | null {
  const accounts = new Map<string, Followed>();
  let next = 0;
  for (const turn of turns) {
    const asked = new Map(linkedAccounts(turn.commit).map(([stream]): [string, MoneyCommand[]] => [stream, []]));
    for (const { playerId, command } of turn.transfers) {
      if (playerId === null) continue;
      const stream = streamName(account, playerId);
      asked.set(stream, [...(asked.get(stream) ?? []), command]);
    }
    for (const [stream, commands] of asked) {
      if (isCut?.(turn, stream)) continue;
      const commit = ledger[next++];
      if (commit?.stream !== stream || commit.commandId !== turn.commit.commandId) {
        return `${stream} lacks the commit that books ${placeOf(turn.commit)}`;
      }
      const followed = accounts.get(stream) ?? { held: 0 };
      accounts.set(stream, followed);
      const fault =
        checkPlace(turn, commit, followed, sha256) ??
        checkGrant(commit, commands) ??
        checkEntries(turn, commit, commands, followed);
      if (fault) return fault;
    }
  }
  const extra = ledger[next];
  return extra ? `${placeOf(extra)} belongs to no commit of the round` : null;
}
