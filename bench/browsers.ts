import { setTimeout } from "node:timers/promises";
import { WebSocket } from "ws";
import { type HoldemClient, playerClient, type TableScene } from "../client/index.ts";

export interface Traffic {
  commands: number;
  reads: number;
  messages: number;
}

export interface Browser {
  seen: TableScene;
  /** When it first saw cards since this was set to 0. */
  cardsAt: number;
  play(move: (holdem: HoldemClient, seen: TableScene) => Promise<TableScene>): Promise<void>;
  stop(): void;
}

/** A seat that plays as the game page does: it watches over a socket, and hides its seed. */
export async function openBrowser(url: string, token: string, tableId: string, traffic?: Traffic): Promise<Browser> {
  class Socket extends WebSocket {
    constructor(address: string) {
      super(address);
      this.on("message", () => traffic && traffic.messages++);
    }
  }
  const counting: typeof fetch = (target, request) => {
    if (traffic) traffic[request?.method === "POST" ? "commands" : "reads"]++;
    return fetch(target, request);
  };
  const { holdem } = playerClient({ url, token, fetch: counting, WebSocket: Socket, hideSeeds: { keep() {} } });
  const browser: Browser = {
    seen: await holdem.table(tableId),
    cardsAt: 0,
    play: async (move) => see(await move(holdem, browser.seen)),
    stop: () => watch.stop(),
  };
  function see(scene: TableScene): void {
    browser.seen = scene;
    if (scene.round?.status === "playing") browser.cardsAt ||= performance.now();
  }
  // A watch reads once more when it becomes live.
  let [isLive, isReading] = [false, false];
  const watch = holdem.watch(tableId, {
    onChange: see,
    onLive: (live) => (isLive = live),
    onReading: () => (isReading = true),
    onRead: () => (isReading = false),
  });
  while (!isLive || isReading) await setTimeout(5);
  return browser;
}

/** Waits until all show the same table, and none has a seed to reveal. */
export async function inStep(browsers: readonly Browser[]): Promise<void> {
  const shown = ({ seen }: Browser): string => [seen.table.version, seen.round?.hash, seen.lastRound?.hash].join();
  const isClosing = ({ seen: { round } }: Browser): boolean => round?.status === "betting" && round.bettingClosed;
  while (new Set(browsers.map(shown)).size > 1 || browsers.some(isClosing)) await setTimeout(2);
}

/** Each makes this move in turn, once all have seen the one before. */
export async function inTurn(
  browsers: readonly Browser[],
  move: Parameters<Browser["play"]>[0],
  movers = browsers,
): Promise<void> {
  for (const browser of movers) {
    await browser.play(move);
    await inStep(browsers);
  }
}
