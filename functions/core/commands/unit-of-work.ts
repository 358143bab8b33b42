import { type Account, account } from "../../../domain/account/account.ts";
import { type Correction, isAhead, stateAtStartOf } from "../../../domain/clock.ts";
import { chain } from "../../../domain/commit.ts";
import { isIndexed, isLinked } from "../../../domain/commit-rules.ts";
import type { PlayableGame } from "../../../domain/games/game.ts";
import { invariant, present } from "../../../domain/invariant.ts";
import {
  type Actor,
  type Aggregate,
  type AnyAggregate,
  type Event,
  fold,
  type Stamp,
  streamName,
} from "../../../domain/stream.ts";
import type { NewCommit } from "../../store/commit-item.ts";
import { nativeSha256 } from "../../store/sha256.ts";
import { loadStream, type Snapshot, unwritten } from "../../store/streams.ts";
import { putCommit, stillAt, type Write } from "../../store/transaction.ts";
import type { Funding } from "../funding.ts";
import type { Runtime } from "../runtime.ts";

/** Reads streams as a command left them. */
export type Reader = <State>(aggregate: Aggregate<State, Event>, id: string) => Promise<Snapshot<State>>;

/** A stream that a decision rests on: as it was loaded, and with what the command has added. */
export class Stream<State = unknown, E extends Event = Event> {
  readonly name: string;
  readonly added: E[] = [];
  state: State;

  constructor(
    readonly aggregate: Aggregate<State, E>,
    readonly id: string,
    readonly head: Snapshot<State>,
    private readonly stamp: () => Stamp,
  ) {
    this.name = streamName(aggregate, id);
    this.state = head.state;
  }

  append(events: readonly E[]): void {
    if (events.length === 0) return;
    const stamp = this.stamp();
    invariant(
      stamp.at >= this.head.at || this.added[0]?.type === "clock-corrected",
      `${this.name} was loaded after the command had taken its time`,
    );
    this.state = fold(this.aggregate, this.state, events, stamp);
    this.added.push(...events);
  }

  /** Lets the new commit be dated before the last one, whose time was wrong. */
  correct(from: number): void {
    const { at, by } = this.stamp();
    const events: Correction[] = [{ type: "clock-corrected", from }];
    this.state = stateAtStartOf({ at, actor: by, events }, this.aggregate, this.state);
    (this.added as Event[]).push(...events);
  }
}

/** One attempt at a command: the streams that it read, and all that it wants written in one transaction. */
export class UnitOfWork {
  /** Every stream that was read, by name. */
  private readonly heads: Map<string, Snapshot<unknown>>;
  /** Those that the decision rests on. The transaction fails if one of them has moved on. */
  private readonly guarded = new Map<string, Stream>();
  private readonly records: Write[] = [];
  private readonly commits: NewCommit[] = [];
  private clockTime: number | undefined;
  private fixedStamp: Stamp | undefined;
  private earliest = 0;
  /** The first stream read whose last commit is dated in the future. Nothing is decided before that is corrected. */
  misdated: { aggregate: AnyAggregate; id: string; state: unknown } | undefined;
  /** The table or machine that the command concerns, if any. */
  venue: { game: PlayableGame; id: string } | undefined;
  /** By player, from the moment that their account is read. A command may put in another beforehand. */
  readonly funding = new Map<string, Funding>();
  /** The id that a venue's first round must have, since an earlier attempt has told it to an outside party. */
  promisedRoundId: string | undefined;
  /** Lets `load` read at half the price. What it loads is guarded, so a read that lags only fails the transaction. */
  loadsMayLag = false;
  onCommitted: (() => void) | undefined;
  /** Run side by side after the commit. Their failure is logged, and is not the command's. */
  readonly followUps: (() => Promise<unknown>)[] = [];

  constructor(
    readonly runtime: Runtime,
    readonly actor: Actor,
    /** From 1. */
    readonly attempt: number,
    /** An earlier attempt that wrote none of its streams, whose reads can serve again. */
    earlier?: UnitOfWork,
  ) {
    this.heads = new Map(earlier?.heads);
  }

  /** This server's clock, read once. Limits and exclusions are judged by it, and never by a stored time. */
  now(): number {
    this.clockTime ??= this.runtime.now();
    return this.clockTime;
  }

  /** Dates the command by this server's clock alone. */
  dateNow(): void {
    this.fixedStamp = { at: this.now(), by: this.actor.kind };
  }

  /** The date of its commits. It is taken once, after the loads, and never before a loaded stream's last commit. */
  readonly stamp = (): Stamp => {
    const times = [...this.heads.values()].map(({ at }) => at);
    this.fixedStamp ??= { at: Math.max(this.now(), this.earliest, ...times), by: this.actor.kind, byId: this.actor.id };
    return this.fixedStamp;
  };

  /** The gateway's clock may be ahead of ours, and a clock's act must not be dated before its deadline. */
  notBefore(at: number): void {
    this.earliest = at;
  }

  /** Reads a stream that may move on without making the decision wrong, unless `guard` is called for it later. */
  async read<State>(aggregate: Aggregate<State, Event>, id: string, mayLag = false): Promise<Snapshot<State>> {
    const name = streamName(aggregate, id);
    if (!this.heads.has(name))
      this.heads.set(name, await loadStream(this.runtime.db, aggregate, id, undefined, { mayLag }));
    const head = this.heads.get(name) as Snapshot<State>;
    if (isAhead(head.at, this.runtime.now())) this.misdated ??= { aggregate, id, state: head.state };
    if (aggregate.kind === account.kind) await this.loadFunding(id, head.state as Account);
    return head;
  }

  private async loadFunding(playerId: string, state: Account): Promise<void> {
    const funding = await this.runtime.fundingOf(this.runtime, playerId, state);
    if (!this.funding.has(playerId)) this.funding.set(playerId, funding);
  }

  /** Spares `read` its request. If the stream has moved on since, the transaction fails, as after any stale read. */
  remember<State>(aggregate: Aggregate<State, Event>, id: string, head: Snapshot<State>): void {
    this.heads.set(streamName(aggregate, id), head);
  }

  /** The state of a stream that has been read, for a fact that never changes. Nothing rests on it. */
  peek<State>(aggregate: Aggregate<State, Event>, id: string): State {
    const name = streamName(aggregate, id);
    return present(this.heads.get(name), `${name}, which the command did not read`).state as State;
  }

  /** Rests the decision on a stream that has been read. This is the only way to one that can be appended to. */
  guard<State, E extends Event>(aggregate: Aggregate<State, E>, id: string): Stream<State, E> {
    const name = streamName(aggregate, id);
    const head = present(this.heads.get(name), `${name}, which the command did not read`) as Snapshot<State>;
    if (!this.guarded.has(name)) this.guarded.set(name, new Stream(aggregate, id, head, this.stamp));
    return this.guarded.get(name) as Stream<State, E>;
  }

  async load<State, E extends Event>(aggregate: Aggregate<State, E>, id: string): Promise<Stream<State, E>> {
    await this.read(aggregate, id, this.loadsMayLag);
    return this.guard(aggregate, id);
  }

  /** Starts a stream under a new id, without reading. */
  start<State, E extends Event>(
    aggregate: Aggregate<State, E>,
    id: string,
    head = unwritten(aggregate.initialState),
  ): Stream<State, E> {
    this.heads.set(streamName(aggregate, id), head);
    return this.guard(aggregate, id);
  }

  also(...records: Write[]): void {
    this.records.push(...records);
  }

  private get written(): Stream[] {
    return [...this.heads.keys()]
      .flatMap((name) => this.guarded.get(name) ?? [])
      .filter(({ added }) => added.length > 0);
  }

  get changesNothing(): boolean {
    return this.records.length + this.commits.length + this.written.length === 0;
  }

  /** Equal for two attempts only if the streams that the decision rests on stood still between them. */
  get guardedVersions(): string {
    return JSON.stringify([...this.guarded.values()].map(({ name, head }) => `${name}@${head.version}`).sort());
  }

  /** Chains what has been appended into commits. What follows goes into further commits of the same transaction. */
  closeCommits(commandId = this.runtime.randomBytes(12).toString("hex")): void {
    const { written } = this;
    this.commits.push(...written.map((stream) => this.commitOf(stream, commandId, written)));
    for (const { name } of written) this.guarded.delete(name);
  }

  /** From here on, `read` gives the streams as the transaction leaves them. */
  toTransaction(commandId?: string): { writes: Write[]; commits: NewCommit[]; versions: Record<string, number> } {
    const { db } = this.runtime;
    const { commits } = this;
    this.closeCommits(commandId);
    // A command that changes nothing still answers with what it read, so all of that must hold at one moment.
    const checks = [...this.heads]
      .filter(([name]) => commits.length === 0 || this.guarded.has(name))
      .map(([name, { version }]) => stillAt(db, name, version));
    const writes = [...commits.map((commit) => putCommit(db, commit)), ...checks, ...this.records];
    return {
      writes,
      commits,
      versions: Object.fromEntries([...this.heads].map(([name, { version }]) => [name, version])),
    };
  }

  private commitOf(stream: Stream, commandId: string, written: Stream[]): NewCommit {
    const { name, head, state, aggregate, added } = stream;
    const others = written.filter((other) => other !== stream).map((other) => [other.name, other.head.version + 1]);
    const draft = {
      stream: name,
      version: head.version + 1,
      at: this.stamp().at,
      commandId,
      prev: head.version === 0 ? null : head.hash,
      actor: this.actor,
      events: added,
      salt: this.runtime.randomBytes(16).toString("base64url"),
      links: isLinked(
        aggregate,
        written.map((each) => each.aggregate),
      )
        ? Object.fromEntries(others)
        : undefined,
    };
    const commit = chain(draft, nativeSha256);
    this.heads.set(name, { state, version: commit.version, hash: commit.hash, at: commit.at });
    const cached = aggregate.stateVersion === undefined ? null : { version: aggregate.stateVersion, state };
    return { commit, cached, indexed: isIndexed(aggregate, added, state, this.actor.kind) };
  }
}
