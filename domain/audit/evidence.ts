import * as z from "zod";
import { account } from "../account/account.ts";
import type { Card } from "../cards/card.ts";
import { cardSchema } from "../cards/schema.ts";
import { type Commit, digestOf, type PrivatePart } from "../commit.ts";
import { hex256 } from "../fairness/seed.ts";
import { shuffle } from "../fairness/shuffle.ts";
import type { Fields, GameEntry } from "../games/entry.ts";
import type { ProvableGame } from "../games/game.ts";
import { present } from "../invariant.ts";
import { MAX_PROOF_LENGTH } from "../log/proof.ts";
import { gameIdIn } from "../packaged/ids.ts";
import type { Round, RoundView } from "../round.ts";
import { ACTOR_KINDS, splitStreamName, streamName } from "../stream.ts";

export const EVIDENCE_FORMAT = "croupier-evidence";
export const EVIDENCE_VERSION = 2;
/** Far more than a round has. Replaying takes time that grows with the square of the number. */
const MAX_EVENTS = 5000;
const MAX_MEND_PARTS = 500;

/** A commit with either its private part or that part's digest. Both give the same hash. */
export type ShownCommit = Omit<Commit, "private"> & {
  private?: PrivatePart | undefined;
  privateDigest?: string | undefined;
};

export const shownCommit: z.ZodType<ShownCommit> = z
  .strictObject({
    format: z.int(),
    stream: z.string(),
    version: z.int().positive(),
    at: z.int().min(0).max(8.64e15),
    commandId: z.string(),
    actor: z.enum(ACTOR_KINDS),
    events: z.array(z.looseObject({ type: z.string() })).min(1),
    prev: hex256.nullable(),
    hash: hex256,
    private: z
      .looseObject({
        salt: z.string(),
        actorId: z.string().optional(),
        events: z.record(z.string(), z.looseObject({})).optional(),
        links: z.record(z.string(), z.int().positive()).optional(),
      })
      .optional(),
    privateDigest: hex256.optional(),
  })
  .meta({ id: "Commit" });

/** What a round that `after-restore` has mended needs besides its own record. */
export interface Mend<C extends ShownCommit = ShownCommit> {
  /** The house's commits that say so. */
  notes: C[];
  /** The account commits that move this round's money, and were written with none of the commits that it has. */
  ledger: C[];
}

/** A round's commits, and the commits of the same transactions in the players' accounts, in the same order. */
export interface RoundRecord<C extends ShownCommit = ShownCommit> {
  roundId: string;
  commits: C[];
  ledger: C[];
  mend?: Mend<C> | undefined;
}

export const evidenceSchema = z
  .strictObject({
    format: z.literal(EVIDENCE_FORMAT),
    // The OpenAPI generator reads only the first value of a literal.
    version: z.literal([1, EVIDENCE_VERSION]).meta({ enum: [1, EVIDENCE_VERSION] }),
    roundId: z.string(),
    /** Whose copy this is. Null in the staff's, which leaves nothing out. */
    playerId: z.string().nullable(),
    /** The round as the API shows it to that reader. */
    round: z.looseObject({ version: z.int(), hash: hex256 }),
    deck: z.array(cardSchema),
    commits: z
      .array(shownCommit)
      .min(1)
      .refine(
        (commits) => commits.flatMap(({ events }) => events).length <= MAX_EVENTS,
        `must hold at most ${MAX_EVENTS} events`,
      ),
    ledger: z.array(shownCommit),
    /** From version 2: the proof that the last of `commits` is in the log, or null until it is. */
    logProof: z.string().max(MAX_PROOF_LENGTH).nullable().optional(),
    /** Only for a round that `after-restore` has mended. Its proofs come when `logProof` does. */
    mend: z
      .strictObject({
        notes: z.array(shownCommit).min(1).max(MAX_MEND_PARTS),
        ledger: z.array(shownCommit).max(MAX_MEND_PARTS),
        logProofs: z
          .array(z.strictObject({ hash: hex256, proof: z.string().max(MAX_PROOF_LENGTH) }))
          .max(MAX_MEND_PARTS),
      })
      .optional(),
  })
  .refine(({ version, logProof }) => (version === 1) === (logProof === undefined), {
    path: ["logProof"],
    message: "must be in evidence of version 2, and in none of version 1",
  })
  .meta({ id: "Evidence" });
export type Evidence = z.infer<typeof evidenceSchema>;

/** The accounts that a round's commit was written together with, and the version written to each. */
export function linkedAccounts(commit: ShownCommit): [stream: string, version: number][] {
  return Object.entries(commit.private?.links ?? {}).filter(([name]) => splitStreamName(name).kind === account.kind);
}

const withheld = ({ private: hidden, ...shown }: Commit): ShownCommit => ({
  ...shown,
  privateDigest: digestOf(hidden),
});

/** Opens only the private parts of transactions that wrote this player's account and no other, and that no staff sent. */
function copyFor(playerId: string, { roundId, commits, ledger, mend }: RoundRecord<Commit>): RoundRecord {
  const own = streamName(account, playerId);
  const isOwn = (commit: Commit): boolean => {
    const accounts = linkedAccounts(commit);
    return commit.actor !== "staff" && accounts.length === 1 && accounts[0]?.[0] === own;
  };
  const ownOf = (all: Commit[]): ShownCommit[] => all.filter(({ stream }) => stream === own).map(withheld);
  return {
    roundId,
    commits: commits.map((commit) => (isOwn(commit) ? commit : withheld(commit))),
    ledger: ownOf(ledger),
    mend: mend && { notes: mend.notes.map(withheld), ledger: ownOf(mend.ledger) },
  };
}

const ROUND_FIELDS: Fields = {
  "": "id game status version hash currency rulesVersion startedAt endedAt deadline actions decisions fairness",
  decisions: "at seat action street by",
  fairness: "algorithm commitment clientSeeds serverSeed",
};

/** What evidence of a version holds of a round's view. A field that the view has gained since is left out. */
export function summaryOf({ evidenceFields }: GameEntry, view: RoundView, version: number): Evidence["round"] {
  const own = evidenceFields.slice(0, version).at(-1);
  const keep = (value: unknown, path: string): unknown => {
    if (Array.isArray(value)) return value.map((each) => keep(each, path));
    if (typeof value !== "object" || value === null) return value;
    const names = `${ROUND_FIELDS[path] ?? ""} ${own?.[path] ?? ""}`.split(" ");
    const kept = Object.entries(value).filter(([name]) => names.includes(name));
    return Object.fromEntries(kept.map(([name, inner]) => [name, keep(inner, path ? `${path}.${name}` : name)]));
  };
  return keep(view, "") as Evidence["round"];
}

/** A package's game draws as it goes, and has no one deck. */
export const deckOf = (roundId: string, serverSeed: string, clientSeeds: readonly string[]): Card[] =>
  gameIdIn(roundId) === undefined ? shuffle(serverSeed, clientSeeds) : [];

/** The evidence of a finished round, for one of its players or, with null, for staff. */
export function makeEvidence(
  game: ProvableGame & GameEntry,
  record: RoundRecord<Commit>,
  round: Round,
  playerId: string | null,
): Evidence {
  const serverSeed = present(round.serverSeed, "the revealed seed");
  const { roundId, commits, ledger, mend } = playerId === null ? record : copyFor(playerId, record);
  const view = game.view(round, present(commits.at(-1), "a commit"), playerId === null ? "staff" : { playerId });
  const deck = deckOf(roundId, serverSeed, view.fairness.clientSeeds);
  const [format, version] = [EVIDENCE_FORMAT, EVIDENCE_VERSION] as const;
  const summary = summaryOf(game, view, version);
  const mended = mend && { mend: { ...mend, logProofs: [] } };
  return { format, version, roundId, playerId, round: summary, deck, commits, ledger, logProof: null, ...mended };
}
