import type { ProvableGame } from "../games/game.ts";
import type { Games, RegisteredGame } from "../games/games.ts";
import { present } from "../invariant.ts";
import type { Round, RoundView } from "../round.ts";
import { placeOf } from "./chain.ts";
import { firstDifference, tell } from "./difference.ts";
import { deckOf, type Evidence, evidenceSchema, summaryOf } from "./evidence.ts";
import { beyondLimits } from "./json-limits.ts";
import { checkLogged } from "./logged.ts";
import { afterLostCommits, commitsToProve } from "./mend.ts";
import { type Trace, traceRound } from "./trace.ts";
import { type Check, check, checkPaid, type Verification, verdictOf, verifyRecord } from "./verify.ts";

/** Without this, a file could escape the ledger check by withholding the names of its seats. */
function checkReader(game: ProvableGame, { playerId, commits, ledger, mend }: Evidence, round: Round): string | null {
  if (playerId !== null) return game.involves(round, playerId) ? null : "the file's player had no bet in this round";
  const partial = [...commits, ...ledger, ...(mend?.notes ?? []), ...(mend?.ledger ?? [])].find(
    (commit) => !commit.private,
  );
  return partial ? `the file is the staff's copy, and ${placeOf(partial)} lacks its private part` : null;
}

const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:?\d\d)$/;

/** Tools such as PowerShell's read a time as a date, and write it again in their own way. No hash covers these. */
function withPlainTimes(view: object): unknown {
  return JSON.parse(JSON.stringify(view), (_, value) =>
    typeof value === "string" && TIME.test(value) ? (new Date(value).toJSON() ?? value) : value,
  );
}

function checkClaims(game: RegisteredGame, file: Evidence, round: Round): Check[] {
  const { serverSeed } = round;
  if (serverSeed === null) return [{ name: "end", ok: false, detail: "the commits stop before the round's end" }];
  const viewer = file.playerId === null ? "staff" : { playerId: file.playerId };
  const view = (): RoundView => game.view(round, present(file.commits.at(-1), "a commit"), viewer);
  const viaCasino = [...file.ledger, ...(file.mend?.ledger ?? [])].some(({ events }) =>
    events.some(({ type }) => type === "platform-transaction"),
  );
  return [
    checkPaid(game, round, viaCasino ? "this file cannot show that the casino's wallet has credited it" : undefined),
    check(
      "deck",
      file.deck.length > 0 ? "the deck is the shuffle of the seeds" : "the game draws from the seeds as it goes",
      () => {
        const difference = firstDifference(
          file.deck,
          deckOf(round.id, serverSeed, view().fairness.clientSeeds),
          "deck",
        );
        return difference && tell(difference, "the seeds give");
      },
    ),
    check("summary", "the round as shown is what its commits add up to", () => {
      const difference = firstDifference(withPlainTimes(file.round), summaryOf(game, view(), file.version), "round");
      return checkReader(game, file, round) ?? (difference && tell(difference, "the commits give"));
    }),
  ];
}

function checkReceipt({ commits }: Evidence, trace: Trace, hash: string): Check {
  const version = commits.find((commit) => commit.hash === hash)?.version;
  const [loose] = afterLostCommits(trace);
  if (loose && version !== undefined && version >= loose.version) {
    const detail = `the hash given comes after a lost commit, so it vouches for none of the play. Give one from before commit ${loose.version}`;
    return { name: "receipt", ok: false, detail };
  }
  const rest = version === commits.length ? "the last" : "and it vouches for none of the later ones";
  return check("receipt", `the hash given is that of commit ${version} of ${commits.length}, ${rest}`, () =>
    version === undefined ? "no commit has the hash given, so this is not the record that it was taken from" : null,
  );
}

/** Checks an evidence file from nothing but itself and, if given, a `hash` that its round was once shown with. */
export function verifyEvidenceOf(games: Games, json: unknown, hash?: string): Verification {
  const unfit = (detail: string): Verification => verdictOf([{ name: "format", ok: false, detail }]);
  const excess = beyondLimits(json);
  if (excess) return unfit(excess);
  const parsed = evidenceSchema.safeParse(json);
  if (!parsed.success) {
    const { path, message } = present(parsed.error.issues[0], "an issue");
    return unfit(`${path.join(".") || "the file"}: ${message.slice(0, 120)}`);
  }
  const file = parsed.data;
  const game = games.find(file.roundId);
  if (!game) return unfit("roundId: not a round of any game that this release knows");
  const trace = traceRound(game, file.commits);
  const missing = trace.round && game.missingRules?.(trace.round);
  if (missing) return verdictOf([{ name: "package", ok: false, detail: `checking this round needs ${missing}` }]);
  return verdictOf([
    ...verifyRecord(game, file, trace),
    ...(trace.round && !trace.broken ? checkClaims(game, file, trace.round) : []),
    ...checkLogged(file, file.mend ? commitsToProve(file.mend, trace) : []),
    ...(hash === undefined ? [] : [checkReceipt(file, trace, hash)]),
  ]);
}
