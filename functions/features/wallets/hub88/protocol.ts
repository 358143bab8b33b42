import * as z from "zod";
import type { Genre } from "../../../../domain/games/entry.ts";
import { refuse, refuseField } from "../../../../domain/refusal.ts";
import { call, id, idSetting, maybe, readField } from "../inbound.ts";
import type { Protocol } from "../protocol.ts";
import { signed } from "./fields.ts";
import { freebetCalls } from "./freebets.ts";
import { publicKeys } from "./public-keys.ts";
import { isSignedBy, SIGNATURE_HEADER } from "./signature.ts";
import { wallet } from "./wallet.ts";

const DEMO_CURRENCY = "XXX";
const CATEGORIES: Record<Genre, string> = { "table-game": "Table Games", "video-poker": "Video Poker" };

const link = z.object({ url: z.string() });

const calls = [
  call({
    path: "/game/list",
    summary: "List the games, for a platform's lobby",
    names: { body: "GameListRequest", answer: "LobbyGames" },
    body: signed,
    answer: z.array(
      z.object({
        game_code: z.string(),
        name: z.string(),
        product: z.string(),
        category: z.string(),
        enabled: z.boolean(),
        freebet_support: z.boolean(),
        platforms: z.array(z.string()),
        blocked_countries: z.array(z.string()),
        url_thumb: z.string(),
        url_background: z.string(),
      }),
    ),
    handle: async (_body, supplier) =>
      (await supplier.games()).map(({ id, genre, thumbUrl, backgroundUrl, blockedCountries, freeRounds, ...game }) => ({
        game_code: id,
        ...game,
        category: CATEGORIES[genre],
        freebet_support: freeRounds,
        platforms: ["GPL_DESKTOP", "GPL_MOBILE"],
        blocked_countries: blockedCountries,
        url_thumb: thumbUrl,
        url_background: backgroundUrl,
      })),
  }),
  call({
    path: "/game/url",
    summary: `Launch a player into a game. The currency ${DEMO_CURRENCY} is demo play, and needs no user or token`,
    names: { body: "LaunchRequest", answer: "Link" },
    refuses: ["currency-mismatch", "platform-wallet", "forbidden"],
    glossary: async () => (await import("./glossary.ts")).glossary,
    body: signed.extend({
      game_code: z.string(),
      currency: z.string(),
      user: maybe(id),
      token: maybe(z.string()),
      sub_partner_id: maybe(
        id.pipe(z.string().regex(/^\P{Cc}{1,100}$/u, "must be one line of at most 100 characters")),
      ),
      country: maybe(z.string()),
      lang: maybe(z.string().max(35)),
      lobby_url: maybe(z.string()),
      deposit_url: maybe(z.string()),
    }),
    answer: link,
    async handle({ game_code: game, currency, user, token, lang, country, ...body }, supplier) {
      const page = { game, lang, country, lobbyUrl: body.lobby_url, depositUrl: body.deposit_url };
      if (currency === DEMO_CURRENCY) return supplier.launch({ ...page, player: null });
      if (user === undefined) return refuseField("user", `must be given, unless the currency is ${DEMO_CURRENCY}`);
      if (token === undefined || token.length < 10 || token.length > 255)
        return refuseField("token", "must be 10 to 255 characters");
      return supplier.launch({ ...page, player: { user, token, currency, subPartner: body.sub_partner_id } });
    },
  }),
  call({
    path: "/game/round",
    summary: "Get a link to a player's view of one round, by the round's id or by one of its transactions",
    names: { body: "RoundLinkRequest" },
    body: signed.extend({ user: maybe(id), round: maybe(z.string()), transaction_uuid: maybe(z.string()) }),
    answer: link,
    async handle({ user, round: roundId, transaction_uuid: transactionId }, supplier) {
      if (transactionId === undefined && (user === undefined || roundId === undefined)) {
        return refuseField("round", "must be given with `user`, or else `transaction_uuid`");
      }
      return supplier.linkToRound({ user, roundId, transactionId });
    },
  }),
];

const NOT_AUTHENTIC = refuse(
  "unauthenticated",
  "The signature does not fit the body's bytes and this platform's key, or the operator's id is another's.",
);

/** Hub88's supplier protocol. */
export const hub88: Protocol<{ operatorId: string; publicKey: string[] }> = {
  settings: {
    operatorId: idSetting.describe("The `operator_id` that the casino sends"),
    publicKey: publicKeys.describe("Its RSA key in PEM, or up to five while it changes keys"),
  },
  signature: {
    header: SIGNATURE_HEADER,
    description: "The sender's RSA-SHA256 signature (PKCS #1 v1.5) of the body's exact bytes, in base64",
    madeWith: "keys",
  },
  hasSessionToken: true,
  calls: [...calls, ...freebetCalls],
  fieldNames: { game: "game_code", count: "bet_count", expiresAt: "end_time" },
  wallet,
  walletCheck: async () => (await import("./cases.ts")).walletCheck,
  authenticate({ publicKey, operatorId }, _secrets, signature, body) {
    const isSigned = publicKey.some((key) => isSignedBy(key, body, signature));
    return isSigned && readField(body, "operator_id") === operatorId ? null : NOT_AUTHENTIC;
  },
};
