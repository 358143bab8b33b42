import { webcrypto } from "node:crypto";
import { JWTExpired } from "jose/errors";
import { SignJWT } from "jose/jwt/sign";
import { jwtVerify } from "jose/jwt/verify";
import type { Currency, WalletId } from "../../../domain/money.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { Keyring } from "./keyring.ts";

export interface Session extends WalletId {
  /** The wallet's session epoch when the token was issued. */
  epoch: number;
  /** The version of the player's account when the token was issued. */
  accountVersion: number;
  issuedAt: number;
  /** For a casino's player: the platform that the account records, or whose demo play it is. Tokens from before 0.3.0 lack it. */
  platform?: string | undefined;
  /** For a casino's player: the id under which its own token is kept. */
  launch?: string | undefined;
  /** For an aggregator's player: the casino behind it. */
  subPartner?: string | undefined;
  /** Set in the token of a link, which shows this round and does nothing else. */
  onlyRound?: string | undefined;
}

interface Claims {
  sub: string;
  cur: Currency;
  epoch: number;
  ver: number;
  iat: number;
  platform?: string | undefined;
  launch?: string | undefined;
  partner?: string | undefined;
  round?: string | undefined;
}

const AUDIENCE = "croupier-player";
const imported = new WeakMap<Buffer, Promise<webcrypto.CryptoKey>>();

function hmacKey(bytes: Buffer): Promise<webcrypto.CryptoKey> {
  const key =
    imported.get(bytes) ??
    webcrypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign", "verify"]);
  imported.set(bytes, key);
  return key;
}

/** The same session always gives the same token, which is how a retry gets its first answer again. */
export async function signSession(
  keys: Keyring,
  session: Session,
  seconds: number,
): Promise<{ token: string; expiresAt: string }> {
  const { id, key } = keys.currentKey(session.issuedAt, "session");
  const iat = Math.floor(session.issuedAt / 1000);
  const claims: Claims = {
    sub: session.playerId,
    cur: session.currency,
    epoch: session.epoch,
    ver: session.accountVersion,
    iat,
    platform: session.platform,
    launch: session.launch,
    partner: session.subPartner,
    round: session.onlyRound,
  };
  const token = await new SignJWT({ ...claims })
    .setProtectedHeader({ alg: "HS256", kid: id })
    .setAudience(AUDIENCE)
    .setExpirationTime(iat + seconds)
    .sign(await hmacKey(key));
  return { token, expiresAt: new Date((iat + seconds) * 1000).toISOString() };
}

const MOST_REMEMBERED = 1000;
/**
 * A player sends one token many times, and each check is a trip to another thread. A new keyring starts afresh.
 * It is a plain map because every cold start comes here, and loading lru-cache would slow each one.
 */
const verified = new WeakMap<Keyring, Map<string, { session: Session; expiresAt: number }>>();

function remember(keys: Keyring, token: string, session: Session, expiresAt: number): Session {
  const known = verified.get(keys) ?? new Map();
  if (known.size >= MOST_REMEMBERED) known.clear();
  verified.set(keys, known.set(token, { session, expiresAt }));
  return session;
}

/** With `graceSeconds`, a token that ended so recently is still read. That is only for what needs no signing in. */
export async function readSession(
  keys: Keyring,
  token: string,
  now: number,
  graceSeconds = 0,
): Promise<Session | Refusal> {
  const known = verified.get(keys)?.get(token);
  if (known && now < known.expiresAt) return known.session;
  const keyFor = ({ kid = "" }: { kid?: string }): Promise<webcrypto.CryptoKey> => {
    const key = keys.key(kid, "session");
    return key ? hmacKey(key) : Promise.reject(new Error("unknown key"));
  };
  try {
    const options = {
      algorithms: ["HS256"],
      audience: AUDIENCE,
      currentDate: new Date(now),
      clockTolerance: graceSeconds,
    };
    const { payload } = await jwtVerify<Claims>(token, keyFor, options);
    const { sub: playerId, cur: currency, epoch, ver: accountVersion, iat, exp = 0, platform, launch } = payload;
    const more = {
      ...(platform && { platform }),
      ...(launch && { launch }),
      ...(payload.partner && { subPartner: payload.partner }),
      ...(payload.round && { onlyRound: payload.round }),
    };
    return remember(
      keys,
      token,
      { playerId, currency, epoch, accountVersion, issuedAt: iat * 1000, ...more },
      exp * 1000,
    );
  } catch (error) {
    if (error instanceof JWTExpired) return refuse("token-expired", "The session has expired. Ask for a new token.");
    return refuse(
      "unauthenticated",
      "This is not a player's session token. Get one from /v1/guests or /v1/admin/sessions.",
    );
  }
}
