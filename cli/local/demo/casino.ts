import { createPublicKey, randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import * as z from "zod";
import type { Books, Player } from "./books.ts";
import { PROFILES, type Profile } from "./profiles.ts";
import { OPERATOR_ID, type Supplier } from "./supplier.ts";
import { type Answer, answerCall } from "./wallet.ts";

export const WALLET_PATH = "/wallet";

const CONDITIONS = ["well", "slow", "losing-answers", "failing-wins", "refusing-wins", "down"] as const;
const SLOW_MS = 2000;
const CALLS_KEPT = 100;
const CASINOS = PROFILES.map(({ path, settings }) => ({ name: settings.brand.name, path: `${path}/` }));

/** An answer, an HTTP 503, or a connection that is dropped after the wallet has done its work. */
type Outcome = Answer | "unavailable" | { lost: Answer };

interface CallSeen {
  number: number;
  at: string;
  path: string;
  request: object;
  outcome: Outcome;
}

export interface Casino {
  /** All that its page shows. */
  view(): {
    brand: Profile["settings"]["brand"];
    casinos: typeof CASINOS;
    players: Player[];
    condition: (typeof CONDITIONS)[number];
    calls: CallSeen[];
  };
  takeWalletCall(path: string, body: Buffer, signature: string): Promise<Outcome>;
  /** Does what a button of its page asks for. */
  act(action: unknown): Promise<unknown>;
}

const user = z.string();
const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("list-games") }),
  z.object({ type: z.literal("launch"), user, game: z.string() }),
  z.object({ type: z.literal("show-round"), user, round: z.string() }),
  z.object({ type: z.enum(["deposit", "logout", "introduce"]), user }),
  z.object({ type: z.literal("set-condition"), condition: z.enum(CONDITIONS) }),
]);

/** What Croupier must be told of the casino whose site is at `url`. */
export const connectionOf = ({ privateKey }: Books, url: string) => ({
  protocol: "hub88",
  operatorId: OPERATOR_ID,
  walletUrl: url + WALLET_PATH,
  publicKey: createPublicKey(privateKey).export({ type: "spki", format: "pem" }),
});

export function openCasino(profile: Profile, books: Books, supplier: Supplier, url: string): Casino {
  let condition: (typeof CONDITIONS)[number] = "well";
  let calls: CallSeen[] = [];

  async function outcomeOf(path: string, request: object, isSigned: boolean): Promise<Outcome> {
    if (condition === "down" || (condition === "failing-wins" && path === "/transaction/win")) return "unavailable";
    if (condition === "slow") await setTimeout(SLOW_MS);
    if (!isSigned) return { status: "RS_ERROR_INVALID_SIGNATURE" };
    if (condition === "refusing-wins" && path === "/transaction/win") return { status: "RS_ERROR_USER_DISABLED" };
    const answer = answerCall(books, path, request);
    return condition === "losing-answers" && path !== "/user/balance" ? { lost: answer } : answer;
  }

  function newSession(user: string): string {
    const token = randomUUID();
    books.record({ type: "session", token, user });
    return token;
  }

  function launch({ user, currency }: Player, game: string): Promise<unknown> {
    const token = newSession(user);
    const links = { lobby_url: `${url}/`, deposit_url: `${url}/#deposit` };
    const place = { lang: "en", country: "MT", platform: "GPL_DESKTOP" };
    return supplier.call("/game/url", { game_code: game, user, currency, token, ...place, ...links });
  }

  return {
    view: () => ({
      brand: profile.settings.brand,
      casinos: CASINOS,
      players: [...books.players.values()],
      condition,
      calls,
    }),

    async takeWalletCall(path, body, signature) {
      const request = JSON.parse(body.toString());
      const outcome = await outcomeOf(path, request, await supplier.hasSigned(body, signature));
      const number = (calls[0]?.number ?? 0) + 1;
      calls = [{ number, at: new Date().toISOString(), path, request, outcome }, ...calls].slice(0, CALLS_KEPT);
      return outcome;
    },

    async act(input) {
      const asked = action.parse(input);
      if (asked.type === "list-games") return supplier.call("/game/list");
      if (asked.type === "set-condition") {
        condition = asked.condition;
        return {};
      }
      const player = profile.players.find(({ user }) => user === asked.user);
      if (!player) throw new Error(`The casino's players are ${[...books.players.keys()].join(" and ")}.`);
      const { user, deposit } = player;
      if (asked.type === "launch") return launch(player, asked.game);
      if (asked.type === "introduce")
        return { ...connectionOf(books, url), name: profile.platform, user, token: newSession(user) };
      if (asked.type === "show-round") return supplier.call("/game/round", { user, round: asked.round });
      books.record(asked.type === "logout" ? { type: "logout", user } : { type: "deposit", user, change: deposit });
      return {};
    },
  };
}
