import * as z from "zod";
import { isRefusal, type Refusal, refuse } from "../../../../domain/refusal.ts";
import { call, idSetting, maybe, readField } from "../inbound.ts";
import type { Protocol, Supplier } from "../protocol.ts";
import { errors } from "./errors.ts";
import { account, signed } from "./fields.ts";
import { freespinCalls } from "./freespins.ts";
import { isSignedWith, SIGNATURE_HEADER } from "./signature.ts";
import { wallet } from "./wallet.ts";

const launchRequest = signed.extend({
  game: z.string(),
  locale: maybe(z.string().max(35)),
  urls: z.object({ return_url: maybe(z.string()), deposit_url: maybe(z.string()) }).nullish(),
});
const launchAnswer = z.object({ launch_url: z.string() });

async function launch(
  supplier: Supplier,
  { game, locale, urls }: z.output<typeof launchRequest>,
  who: Pick<Parameters<Supplier["launch"]>[0], "player" | "country">,
): Promise<z.output<typeof launchAnswer> | Refusal> {
  const page = { lang: locale?.replaceAll("_", "-"), lobbyUrl: urls?.return_url, depositUrl: urls?.deposit_url };
  const link = await supplier.launch({ game, ...page, ...who });
  return isRefusal(link) ? link : { launch_url: link.url };
}

const launcher = [
  call({
    path: "/launcher/real",
    summary: "Launch a player into a game",
    names: { body: "RealLaunchRequest", answer: "LaunchUrl" },
    glossary: async () => (await import("./glossary.ts")).glossary,
    body: launchRequest.extend({ account: account.extend({ country: maybe(z.string()) }) }),
    answer: launchAnswer,
    handle: ({ account: { id, currency, country }, ...body }, supplier) =>
      launch(supplier, body, { player: { user: id, currency }, country }),
  }),
  call({
    path: "/launcher/demo",
    summary: "Launch a game with play money. A `currency` and a `balance` are ignored",
    names: { body: "DemoLaunchRequest" },
    body: launchRequest,
    answer: launchAnswer,
    handle: (body, supplier) => launch(supplier, body, { player: null }),
  }),
];

const BAD_SIGNATURE = refuse("unauthenticated", "X-REQUEST-SIGN does not fit the body's bytes and the shared secret.");
const ANOTHER_CASINO = refuse("not-found", "casino_id: is not that of this platform");

/** SOFTSWISS's second version, as Beexar publishes it. */
export const softswiss: Protocol<{ casinoId: string }> = {
  settings: { casinoId: idSetting.describe("The `casino_id` that the casino sends") },
  signature: {
    header: SIGNATURE_HEADER,
    description: "The HMAC-SHA256 of the body's exact bytes under the shared secret, in hex",
    madeWith: "secret",
  },
  hasSessionToken: false,
  calls: [...launcher, ...freespinCalls],
  fieldNames: {
    user: "account.id",
    currency: "account.currency",
    count: "freespins_quantity",
    expiresAt: "valid_until",
  },
  errors,
  wallet,
  walletCheck: async () => (await import("./cases.ts")).walletCheck,
  authenticate({ casinoId }, secrets, signature, body) {
    if (!secrets.some((secret) => isSignedWith(secret, body, signature))) return BAD_SIGNATURE;
    // A body without the id is refused next, as malformed.
    return (readField(body, "casino_id") ?? casinoId) === casinoId ? null : ANOTHER_CASINO;
  },
};
