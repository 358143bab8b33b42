import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { correctionIn, stateAtStartOf } from "./clock.ts";
import { type Actor, type ActorKind, type Aggregate, type Event, fold, type Stamp } from "./stream.ts";

/** The version of a commit's layout and of the events in it. */
const COMMIT_FORMAT = 1;

/** The part of a commit that evidence may leave out. */
export interface PrivatePart {
  /** Makes the digest, and with it the hash that players are shown, useless for guessing cards or names. */
  salt: string;
  actorId?: string;
  /** The `private` fields of the events, by the event's index. */
  events?: Record<string, object>;
  /** On a round's commits, and those of coins in or out: the version that the same transaction wrote to each other stream. */
  links?: Record<string, number>;
}

/** One command's events in one stream. */
export interface Commit {
  format: number;
  stream: string;
  /** From 1, without gaps. */
  version: number;
  at: number;
  /** Shared by the commits of one transaction. */
  commandId: string;
  actor: ActorKind;
  /** As stored: without their `private` fields, and not yet parsed. */
  events: Event[];
  prev: string | null;
  hash: string;
  private: PrivatePart;
}

export type HashedFields = Omit<Commit, "hash" | "private">;

/** SHA-256 of a text's UTF-8, in hex. */
export type Sha256 = (text: string) => string;

export const portableSha256: Sha256 = (text) => bytesToHex(sha256(utf8ToBytes(text)));

/** The hash of a value's canonical JSON (RFC 8785). */
export function digestOf(value: unknown, hash: Sha256 = portableSha256): string {
  return hash(canonicalize(value) ?? "");
}

export function hashOf(commit: HashedFields, privateDigest: string, hash?: Sha256): string {
  const { format, stream, version, at, commandId, actor, events, prev } = commit;
  return digestOf({ format, stream, version, at, commandId, actor, events, prev, privateDigest }, hash);
}

export interface Draft extends Omit<HashedFields, "format" | "actor" | "events"> {
  actor: Actor;
  events: readonly Event[];
  salt: string;
  links?: Record<string, number> | undefined;
}

/** A caller with a native SHA-256 can hand it in. */
export function chain(draft: Draft, hash?: Sha256): Commit {
  const { stream, version, at, commandId, prev, actor, events: whole, salt, links } = draft;
  const hidden: PrivatePart = { salt };
  if (actor.id !== undefined) hidden.actorId = actor.id;
  if (links) hidden.links = links;
  const events = whole.map(({ private: secret, ...shown }, index) => {
    if (secret) hidden.events = { ...hidden.events, [index]: secret };
    return shown;
  });
  const fields = { format: COMMIT_FORMAT, stream, version, at, commandId, prev, actor: actor.kind, events };
  return { ...fields, hash: hashOf(fields, digestOf(hidden, hash), hash), private: hidden };
}

/** A commit that this release cannot understand. Going on without it could pay the wrong amount. */
export class UnknownEvent extends Error {
  override name = "UnknownEvent";
}

export type ReadableCommit = HashedFields & { private?: PrivatePart | undefined };

/** A commit's events, parsed, with their private fields where the commit still has them. A correction is left out. */
export function eventsOf<E extends Event>(
  aggregate: Pick<Aggregate<unknown, E>, "event">,
  commit: ReadableCommit,
): E[] {
  const place = `${commit.stream} at version ${commit.version}`;
  if (commit.format !== COMMIT_FORMAT) {
    throw new UnknownEvent(`${place} has format ${commit.format}, and this release reads format ${COMMIT_FORMAT}`);
  }
  return commit.events.flatMap((stored, index) => {
    if (index === 0 && correctionIn(commit)) return [];
    const secret = commit.private?.events?.[index];
    const schema = aggregate.event.ofType?.(stored.type) ?? aggregate.event;
    const parsed = schema.safeParse(secret ? { ...stored, private: secret } : stored);
    if (parsed.success) return [parsed.data];
    const fields = parsed.error.issues.map((issue) => issue.path.join(".")).join(", ");
    throw new UnknownEvent(`${place} holds a "${stored.type}" event that this release cannot read (${fields})`);
  });
}

export const stampOf = (commit: ReadableCommit): Stamp => ({
  at: commit.at,
  by: commit.actor,
  byId: commit.private?.actorId,
});

export function replay<State, E extends Event>(
  aggregate: Aggregate<State, E>,
  commits: readonly ReadableCommit[],
  from: State = aggregate.initialState,
): State {
  return commits.reduce(
    (state, commit) =>
      fold(aggregate, stateAtStartOf(commit, aggregate, state), eventsOf(aggregate, commit), stampOf(commit)),
    from,
  );
}
