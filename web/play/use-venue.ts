import { useEffect, useRef, useState } from "preact/hooks";
import { CroupierError, type Wallet, type Watch, type WatchListener } from "../../client/index.ts";
import { isConnectionFault } from "./explain.ts";
import type { AnyRound } from "./game.ts";
import { useSession } from "./session.ts";
import { usePressWait, useReadWait } from "./use-wait.ts";
import { useWatch } from "./use-watch.ts";

/** Deposits are not pushed. The wallet is read along with the venue's own checks, and no more often than this. */
const WALLET_MS = 45_000;

/** Is given the venue as the commands before it left it. Null means that there is nothing to send. */
export type Command<State> = (seen: State) => Promise<State & { wallet: Wallet }> | null;

/** Undefined while the command may not be given. */
type Press = (() => void) | undefined;

export interface Venue<State> {
  state: State | null;
  /** Why there is no state. */
  error: unknown;
  /** Something is under way, and will be over by itself. */
  busy: boolean;
  /** For what may be repeated quickly and undone, such as chips and holds. It waits its turn, but `atOnce` does not. */
  adjustment(command: Command<State>, atOnce?: () => void): Press;
  /**
   * For what deals a card, or changes what the controls mean. It is taken only while the screen shows all that was
   * sent before it, unless it is `queued` since none of that can change what it stakes.
   */
  decision(command: Command<State>, options?: { queued: true }): Press;
  /** Whether the server may know of something that the state does not show. */
  isInDoubt(): boolean;
  /** Resolves once every command so far has been answered or given up. */
  drained(): Promise<void>;
}

/**
 * Keeps a table or machine in step with the server, and sends the player's commands one at a time. `meaningOf` gives
 * all that the controls' meaning depends on. When someone else changes that, a press already on its way must not count.
 */
export function useVenue<State extends { lastRound: AnyRound | null }>(
  watch: (listener: WatchListener<State>) => Watch,
  meaningOf: (state: State) => unknown,
): Venue<State> {
  const { wallet, showWallet, refreshWallet, report, setOnline, settling } = useSession();
  const [, redraw] = useState(0);
  const now = useRef({
    state: null as State | null,
    error: null as unknown,
    /** After a command has failed, only a read can tell how things stand. */
    screen: "true" as "true" | "checking" | "cut-off",
    tail: Promise.resolve(),
    waiting: 0,
    reading: false,
    deciding: false,
    failures: 0,
    walletAt: Date.now(),
    left: false,
  }).current;

  function set(changes: Partial<typeof now>): void {
    Object.assign(now, changes);
    redraw((count) => count + 1);
  }

  function readWallet(): void {
    now.walletAt = Date.now();
    refreshWallet();
  }

  function cutOff(): void {
    set({ screen: "cut-off" });
    // A command can outlive its table, and then no read would take the notice away.
    if (!now.left) setOnline(false);
  }

  useWatch((paused) =>
    watch({
      paused,
      onChange(state) {
        const before = now.state;
        set({ state });
        // Money on a meter or in a round can have moved by itself since the wallet was read.
        if (!before && wallet.meter + wallet.inPlay > 0) readWallet();
        if (!before) return;
        const moved = JSON.stringify(meaningOf(before)) !== JSON.stringify(meaningOf(state));
        if (moved) settling.start();
        // A refusal was about the old state, unless this is the read that follows it.
        if (moved && now.screen === "true") report(null);
        if (moved || before.lastRound?.hash !== state.lastRound?.hash) readWallet();
      },
      onReading: () => set({ reading: true }),
      onRead() {
        set({ reading: false });
        if (now.screen === "cut-off") {
          setOnline(true);
          report(null);
        }
        if (now.screen !== "true" || Date.now() - now.walletAt > WALLET_MS) readWallet();
        // After `onChange`, which follows at once if the read has brought news.
        if (now.screen !== "true") queueMicrotask(() => set({ screen: "true" }));
      },
      onError(error) {
        set({ reading: false });
        if (now.state && isConnectionFault(error)) return cutOff();
        set({ error, screen: "cut-off" });
        if (now.state) report(error);
      },
    }),
  );
  usePressWait(now.waiting > 0);
  useReadWait(now.reading);
  useEffect(() => {
    addEventListener("offline", cutOff);
    return () => {
      now.left = true;
      removeEventListener("offline", cutOff);
    };
  }, []);

  async function send(command: Command<State>): Promise<void> {
    try {
      const answer = now.state && (await command(now.state));
      if (!answer) return;
      const { wallet: after, ...state } = answer;
      showWallet(after);
      set({ state: state as unknown as State });
    } catch (failure) {
      now.failures++;
      if (failure instanceof CroupierError && failure.status === null) return cutOff();
      if (failure instanceof CroupierError) set({ screen: "checking" });
      report(failure);
    }
  }

  function enqueue(command: Command<State>, deciding: boolean): void {
    const { failures } = now;
    report(null);
    const tail = now.tail.then(async () => {
      // What was pressed behind a refused command was meant for a table that never came about.
      if (failures === now.failures) await send(command);
      if (deciding) settling.start();
      set({ waiting: now.waiting - 1, deciding: now.deciding && !deciding });
    });
    set({ tail, deciding, waiting: now.waiting + 1 });
  }

  const takesInput = (): boolean => now.screen === "true" && !now.deciding && !settling.isOn();
  // Asked again at the press, which can come before the screen has been drawn anew.
  const pressIf = (allowed: () => boolean, press: () => void): Press =>
    allowed() ? () => allowed() && press() : undefined;

  return {
    state: now.state,
    error: now.error,
    busy: now.waiting > 0 || now.screen === "checking" || settling.isOn(),
    adjustment: (command, atOnce) =>
      pressIf(takesInput, () => {
        atOnce?.();
        enqueue(command, false);
      }),
    decision: (command, options) =>
      pressIf(
        () => takesInput() && (options?.queued || now.waiting === 0),
        () => enqueue(command, true),
      ),
    isInDoubt: () => now.waiting > 0 || now.screen !== "true",
    drained: () => now.tail,
  };
}
