import type { IncomingHttpHeaders } from "node:http";
import { setTimeout } from "node:timers/promises";
import * as z from "zod";
import type { Books, Player } from "./books.ts";
import { PROFILES, type Profile } from "./profiles.ts";
import type { Addresses, Answer, Summary } from "./protocol.ts";

export const WALLET_PATH = "/wallet";

const CONDITIONS = ["well", "slow", "losing-answers", "failing-wins", "refusing-wins", "down"] as const;
const SLOW_MS = 2000;
const CALLS_KEPT = 100;
const CASINOS = PROFILES.map(({ path, settings }) => ({ name: settings.brand.name, path: `${path}/` }));
const FREE_ROUNDS = { game: "deuces-wild", count: 3 };
const WEEK_MS = 7 * 86_400_000;

const UNAVAILABLE: Answer = {
  httpStatus: 503,
  body: { error: "The wallet is switched to fail." },
  isOk: false,
  said: "HTTP 503",
};

/** With `isLost`, the connection is dropped after the wallet has done its work. */
type Outcome = Answer & { isLost?: true };

interface CallSeen extends Summary {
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
    protocol: string;
    hasSessions: boolean;
    players: Player[];
    condition: (typeof CONDITIONS)[number];
    calls: CallSeen[];
  };
  takeWalletCall(path: string, body: Buffer, headers: IncomingHttpHeaders): Promise<Outcome>;
  /** Does what a button of its page asks for. */
  act(action: unknown): Promise<unknown>;
}

const user = z.string();
const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("list-games") }),
  z.object({ type: z.literal("launch"), user, game: z.string() }),
  z.object({ type: z.literal("show-round"), user, round: z.string() }),
  z.object({ type: z.enum(["deposit", "logout", "introduce", "grant-free-rounds"]), user }),
  z.object({ type: z.literal("set-condition"), condition: z.enum(CONDITIONS) }),
]);

/** What Croupier must be told of a casino, on the demo's server at `url`. */
export const connectionOf = ({ protocol, path }: Profile, books: Books, url: string): object => ({
  ...protocol.settings(books),
  walletUrl: url + path + WALLET_PATH,
});

export function openCasino(profile: Profile, books: Books, url: string, told: Omit<Addresses, "links">): Casino {
  const home = `${url}${profile.path}/`;
  const croupier = profile.protocol.connect(books, { ...told, links: { lobby: home, deposit: `${home}#deposit` } });
  let condition: (typeof CONDITIONS)[number] = "well";
  let calls: CallSeen[] = [];

  async function outcomeOf(path: string, request: object, kind: string, isSigned: boolean): Promise<Outcome> {
    // A call that finishes a lost round stands for its win.
    const isWin = kind === "win" || kind === "finish";
    if (condition === "down" || (condition === "failing-wins" && isWin)) return UNAVAILABLE;
    if (condition === "slow") await setTimeout(SLOW_MS);
    if (!isSigned) return croupier.refusals.badSignature;
    if (condition === "refusing-wins" && isWin) return croupier.refusals.userDisabled;
    const answer = croupier.answer(path, request);
    return condition === "losing-answers" && kind !== "balance" ? { ...answer, isLost: true } : answer;
  }

  return {
    view: () => ({
      brand: profile.settings.brand,
      casinos: CASINOS,
      protocol: profile.protocol.name,
      hasSessions: croupier.newSession !== undefined,
      players: [...books.players.values()],
      condition,
      calls,
    }),

    async takeWalletCall(path, body, headers) {
      const request = JSON.parse(body.toString());
      const summary = croupier.summarise(path, request);
      const outcome = await outcomeOf(path, request, summary.kind, await croupier.hasSigned(body, headers));
      if (summary.kind === "balance" && outcome.isOk) summary.amount = books.players.get(summary.user ?? "")?.balance;
      const number = (calls[0]?.number ?? 0) + 1;
      const seen = { ...summary, number, at: new Date().toISOString(), path, request, outcome };
      calls = [seen, ...calls].slice(0, CALLS_KEPT);
      return outcome;
    },

    async act(input) {
      const asked = action.parse(input);
      if (asked.type === "list-games") return croupier.games();
      if (asked.type === "set-condition") {
        condition = asked.condition;
        return {};
      }
      const player = profile.players.find(({ user }) => user === asked.user);
      if (!player) throw new Error(`The casino's players are ${[...books.players.keys()].join(" and ")}.`);
      const { user, deposit, freeStake: stake } = player;
      switch (asked.type) {
        case "launch":
          return croupier.launch(player, asked.game);
        case "introduce":
          return {
            ...connectionOf(profile, books, url),
            name: profile.platform,
            user,
            token: croupier.newSession?.(user),
          };
        case "show-round":
          return (await croupier.linkToRound?.(user, asked.round)) ?? {};
        case "grant-free-rounds": {
          const until = new Date(Date.now() + WEEK_MS).toISOString();
          await croupier.grantFreeRounds(player, { ...FREE_ROUNDS, stake, until });
          return FREE_ROUNDS;
        }
        default:
          books.record(asked.type === "logout" ? { type: "logout", user } : { type: "deposit", user, change: deposit });
          return {};
      }
    },
  };
}
