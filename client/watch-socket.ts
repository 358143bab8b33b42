import type { ServerMessage, WatchMessage } from "../functions/features/push/messages.ts";
import type { SocketAnswer } from "../functions/features/push/routes.ts";
import type { Connection } from "./connection.ts";
import type { Change } from "./shapes.ts";

/** What is used of a WebSocket. A browser's, Node 22's and the package `ws` all have it. */
interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
}
export type SocketClass = new (url: string) => Socket;

/** Null where there is no socket to be had. */
export type OpenSocket = () => Promise<Socket | null>;

/** Well within the ten minutes after which a watch expires and a silent connection is dropped. */
const RENEW_MS = 240_000;
const ANSWER_MS = 10_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

/** Asks the server once where its socket is. */
export function socketOpener({ get, base }: Connection, WebSocket: SocketClass | null | undefined): OpenSocket {
  let known: SocketAnswer | undefined;
  return async () => {
    if (!WebSocket) return null;
    known ??= await get<SocketAnswer>("/watch");
    if (known.url === null) return null;
    const page = (globalThis as { location?: { href: string } }).location?.href;
    return new WebSocket(new URL(known.url, new URL(base, page)).href.replace(/^http/, "ws"));
  };
}

export interface Subscription {
  /** Asks for the watch again, and takes a new socket if there is no answer. */
  renew(): void;
  stop(): void;
}

/** Keeps a socket watching a path, through every kind of loss. Anything may have been missed when it becomes live. */
export function subscribe(
  open: OpenSocket,
  { token }: Connection,
  wanted: { path: string; view?: boolean | undefined },
  on: { live(live: boolean): void; changed(changes: Change[]): void },
): Subscription {
  let socket: Socket | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [live, stopped, failures] = [false, false, 0];

  function after(ms: number, step: () => void): void {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(step, ms);
  }

  function drop(): void {
    const lost = socket;
    socket = null;
    lost?.close();
    after(Math.min(FIRST_PAUSE_MS * 2 ** failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2), connect);
    if (!live) return;
    live = false;
    if (!stopped) on.live(false);
  }

  async function ask(): Promise<void> {
    const asked = socket;
    after(ANSWER_MS, drop);
    // Without a token the server refuses, and the reads tell the listener why there is none.
    const message: WatchMessage = { type: "watch", ...wanted, token: (await token().catch(() => "")) ?? "" };
    if (asked === socket) socket?.send(JSON.stringify(message));
  }

  function hear(message: ServerMessage): void {
    if (message.type === "changed") on.changed(message.changes);
    if (message.type !== "watching") return;
    failures = 0;
    after(RENEW_MS, ask);
    if (live) return;
    live = true;
    on.live(true);
  }

  function attach(mine: Socket): void {
    socket = mine;
    after(ANSWER_MS, drop);
    mine.addEventListener("open", () => mine === socket && ask());
    mine.addEventListener("message", ({ data }) => mine === socket && hear(JSON.parse(String(data))));
    for (const end of ["close", "error"] as const) mine.addEventListener(end, () => mine === socket && drop());
    if (stopped) drop();
  }

  function connect(): void {
    open().then((opened) => opened && attach(opened), drop);
  }

  connect();
  return {
    renew: () => void (live && ask()),
    stop() {
      stopped = true;
      drop();
    },
  };
}
