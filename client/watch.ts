import type { Connection } from "./connection.ts";
import { CroupierError } from "./error.ts";
import { isWorthRetrying } from "./retry.ts";
import type { Change } from "./shapes.ts";
import { type OpenSocket, subscribe } from "./watch-socket.ts";

export interface WatchListener<View> {
  /** Gets the first read, and each that differs from the last read or from the last command's answer. */
  onChange(view: View): void;
  /** A read has begun. `onRead` or `onError` follows. */
  onReading?(): void;
  /** After every read that succeeds. */
  onRead?(): void;
  /** After a read that fails. One that the server refuses is tried again only on `refresh` or after a command. */
  onError?(error: unknown): void;
  /** Whether changes are pushed. While they are not, the watch polls. */
  onLive?(live: boolean): void;
  /** While this is true, as for a hidden page, nothing is read after the first time. */
  paused?(): boolean;
}

export interface Watch {
  /** Reads now. */
  refresh(): void;
  stop(): void;
}

/** Something that can be watched. */
export interface Subject<View> {
  /** Under /v1. */
  path: string;
  query?: Parameters<Connection["get"]>[1];
  /** The version at which the view shows what has changed, if it shows it. */
  versionIn(view: View, change: Change): number | undefined;
  /** The view with a change whose message has brought its own part. Null if it takes a read to place that part. */
  merge?: ((view: View, change: Change) => View | null) | undefined;
  /** When the view's clocks run out. */
  deadlines(view: View): (string | null | undefined)[];
  pollMs: number;
  /** The least time between two reads. */
  gapMs?: number;
  /** Whether a read has the wallet, as every command's answer does. */
  hasWallet?: boolean;
}

type Answer = { wallet: unknown };

const withoutWallet = ({ wallet: _wallet, ...view }: Answer): object => view;

export interface Watcher {
  watch<View>(subject: Subject<View>, listener: WatchListener<View>): Watch;
  /** Sends a command to what is at this path, in step with any watch on it. */
  command<View extends Answer>(path: string, send: () => Promise<View>): Promise<View>;
}

/** A push can be lost, and a socket can die without a sign. */
const CHECK_MS = 40_000;
/** The server gives a late command a second, and only then applies the clock. */
const AFTER_DEADLINE_MS = 1100;
/** Of a table's watchers, the first to ask applies the clock, and the others are told. */
const SPREAD_MS = 400;
const PAUSED_MS = 500;

const isRefused = (error: unknown): boolean =>
  error instanceof CroupierError && error.code !== "unexpected" && !isWorthRetrying(error);

interface Running extends Watch {
  path: string;
  /** Returns what to call with the command's answer, or with null if it fails. */
  commandSent(): (answer: Answer | null) => void;
}

function run<View>(
  connection: Connection,
  open: OpenSocket,
  subject: Subject<View>,
  listener: WatchListener<View>,
): Running {
  const { path, pollMs, gapMs = 0 } = subject;
  const lateMs = AFTER_DEADLINE_MS + Math.random() * SPREAD_MS;
  let seen: View | null = null;
  let pushed: Change[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let health: "well" | "failing" | "refused" = "well";
  let [wanted, live, reading, stopped] = [true, false, false, false];
  let [lastReadAt, commandsSent, commandsUnanswered] = [-Infinity, 0, 0];

  function msUntilRead(): number {
    const sinceRead = performance.now() - lastReadAt;
    if (wanted || pushed.length > 0) return gapMs - sinceRead;
    const untilPoll = pollMs - sinceRead;
    if (!seen || health === "failing") return untilPoll;
    const untilDeadlines = subject.deadlines(seen).map((deadline) => {
      const left = deadline ? Date.parse(deadline) + lateMs - connection.now() : CHECK_MS;
      const askedAlready = left + sinceRead <= 0;
      return askedAlready ? untilPoll : left;
    });
    return Math.min(live ? CHECK_MS - sinceRead : untilPoll, ...untilDeadlines);
  }

  /** Drops the changes that the view has. If the rest need no read, it takes them too, and returns the view with them. */
  function takePushed(): View | null {
    pushed = pushed.filter((change) => !seen || (subject.versionIn(seen, change) ?? 0) < change.version);
    if (pushed.length === 0 || listener.paused?.()) return null;
    let view = seen;
    for (const change of pushed) view = (view && change.view && subject.merge?.(view, change)) ?? null;
    if (view) pushed = [];
    return view;
  }

  /** The listener may send a command or stop the watch, so all is planned afresh after it. */
  function tell(view: View): void {
    try {
      take(view, false);
    } finally {
      plan();
    }
  }

  function plan(): void {
    clearTimeout(timer);
    if (stopped || reading || commandsUnanswered > 0 || (health === "refused" && !wanted)) return;
    const view = takePushed();
    const wait = msUntilRead();
    if (view) tell(view);
    else if (wait > 0) timer = setTimeout(plan, wait);
    else if (seen && listener.paused?.()) timer = setTimeout(plan, PAUSED_MS);
    else void read();
  }

  function take(view: View, unprompted: boolean): void {
    const changed = JSON.stringify(view) !== JSON.stringify(seen);
    seen = view;
    if (!changed) return;
    // No message told of this, so the socket may be dead.
    if (unprompted) subscription.renew();
    listener.onChange(view);
  }

  async function read(): Promise<void> {
    const [sentBefore, told] = [commandsSent, pushed.length > 0];
    const unprompted = !wanted && !told;
    [reading, wanted, pushed] = [true, false, []];
    listener.onReading?.();
    const outcome = await connection.get<View>(path, subject.query, told).then(
      (view) => ({ view }),
      (error: unknown) => ({ error }),
    );
    [reading, lastReadAt] = [false, performance.now()];
    if (stopped) return;
    try {
      if ("error" in outcome) {
        health = isRefused(outcome.error) ? "refused" : "failing";
        return listener.onError?.(outcome.error);
      }
      health = "well";
      listener.onRead?.();
      // A read that overlapped a command may be older than that command's answer.
      if (sentBefore === commandsSent) take(outcome.view, unprompted && pushed.length === 0);
      else wanted = true;
    } finally {
      plan();
    }
  }

  function refresh(): void {
    wanted = true;
    plan();
  }

  const subscription = subscribe(
    open,
    connection,
    { path: `/v1${path}`, ...(subject.merge && { view: true }) },
    {
      live(now) {
        live = now;
        wanted ||= live;
        plan();
        listener.onLive?.(live);
      },
      changed(changes) {
        const all = [...pushed, ...changes].sort((a, b) => a.version - b.version);
        pushed = [...new Map(all.map((change) => [change.id, change])).values()];
        plan();
      },
    },
  );
  plan();

  return {
    path,
    refresh,
    stop() {
      stopped = true;
      clearTimeout(timer);
      subscription.stop();
    },
    commandSent() {
      commandsSent++;
      commandsUnanswered++;
      clearTimeout(timer);
      return (answer) => {
        commandsUnanswered--;
        if (answer) seen = (subject.hasWallet ? answer : withoutWallet(answer)) as View;
        wanted ||= !answer || health !== "well";
        // What was pushed meanwhile is newer than the answer, so the caller must get the answer first.
        if (pushed.some(({ view }) => view)) timer = setTimeout(plan);
        else plan();
      };
    },
  };
}

export function watcher(connection: Connection, open: OpenSocket): Watcher {
  const running = new Set<Running>();
  return {
    watch(subject, listener) {
      const watch = run(connection, open, subject, listener);
      running.add(watch);
      return {
        refresh: watch.refresh,
        stop() {
          if (running.delete(watch)) watch.stop();
        },
      };
    },
    async command(path, send) {
      const waiting = [...running].filter((watch) => watch.path === path).map((watch) => watch.commandSent());
      let answered: Answer | null = null;
      try {
        const answer = await send();
        answered = answer;
        return answer;
      } finally {
        for (const tell of waiting) tell(answered);
      }
    },
  };
}
