// How a casino is set up with us, and how it launches a game.
import { createPrivateKey, generateKeyPairSync, sign, verify } from "node:crypto";
import { signed } from "../platforms/softswiss-books.ts";

const OPERATOR_ID = 7;
let keys;

/** Made once for all runs, since that takes longer than a short run. */
export function rsaKeys() {
  const pair = (modulusLength) =>
    generateKeyPairSync("rsa", {
      modulusLength,
      publicKeyEncoding: { type: "spki", format: "pem" },
      privateKeyEncoding: { type: "pkcs8", format: "pem" },
    });
  // Ours signs every call, and a short key takes a fifth of the time.
  keys ??= { ours: pair(1024), theirs: pair(2048) };
  keys.theirs.signingKey ??= createPrivateKey(keys.theirs.privateKey);
  return keys;
}

/** Only a `fetch` that stands in for the network is ever given this address. */
export const walletUrlOf = ({ name }) => `http://127.0.0.1:9/${name}`;

const SIDES = {
  hub88: {
    settings: () => ({ operatorId: OPERATOR_ID, publicKey: rsaKeys().theirs.publicKey }),
    id: { operator_id: OPERATOR_ID },
    sign: (text) => ({
      "x-hub88-signature": sign("sha256", Buffer.from(text), rsaKeys().theirs.signingKey).toString("base64"),
    }),
    isOurs: ({ ourPublicKey }, headers, text) =>
      verify("sha256", Buffer.from(text), ourPublicKey, Buffer.from(headers.get("x-hub88-signature") ?? "", "base64")),
    launch: (session) => [
      "/game/url",
      { ...session, lang: "en", country: "MT", platform: "GPL_DESKTOP", lobby_url: "https://casino.example/" },
    ],
  },
  softswiss: {
    settings: () => ({ casinoId: "seven" }),
    id: { casino_id: "seven" },
    sign: signed,
    isOurs: (_casino, headers, text) => headers.get("x-request-sign") === signed(text)["x-request-sign"],
    launch: ({ game_code: game, user: id, currency }) => ["/launcher/real", { game, account: { id, currency } }],
  },
};

export const platformOf = (casino) => ({
  protocol: casino.protocol,
  walletUrl: walletUrlOf(casino),
  timeoutSeconds: casino.timeoutSeconds,
  ...SIDES[casino.protocol].settings(),
});

export function signedRequest({ name, protocol }, path, fields) {
  const body = { ...SIDES[protocol].id, ...fields };
  return { path: `/platforms/${name}${path}`, body, headers: SIDES[protocol].sign(JSON.stringify(body)) };
}

export const launchRequest = (casino, session) => signedRequest(casino, ...SIDES[casino.protocol].launch(session));

export const isSignedByUs = (casino, { headers, body }) =>
  SIDES[casino.protocol].isOurs(casino, new Headers(headers), body);

export const tokenIn = (url) => new URLSearchParams(new URL(url).hash.slice(1)).get("token");
