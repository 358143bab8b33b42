import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Card, cardAt, DECK } from "../cards/card.ts";

export const SHUFFLE_ALGORITHM = "hmac-sha256-v1";
export const CLIENT_SEED_PATTERN = /^[A-Za-z0-9_-]{1,64}$/;

/** What the server shows before the round: the SHA-256 of the seed's 32 bytes. Both are in hex. */
export function commitmentOf(serverSeed: string): string {
  return bytesToHex(sha256(hexToBytes(serverSeed)));
}

/** What hides a client seed at a shared table until betting has closed: the SHA-256 of its text, in hex. */
export const hashOfClientSeed = (clientSeed: string): string => bytesToHex(sha256(utf8ToBytes(clientSeed)));

/** The endless stream of bytes that the seeds determine. */
export function seededBytes(serverSeed: string, clientSeeds: readonly string[]): () => number {
  const key = hexToBytes(serverSeed);
  const prefix = clientSeeds.join(",");
  let block: Uint8Array = new Uint8Array(0);
  let blocks = 0;
  let used = 0;
  return () => {
    if (used === block.length) {
      block = hmac(sha256, key, utf8ToBytes(`${prefix}:${blocks++}`));
      used = 0;
    }
    return block[used++] as number;
  };
}

export function shuffle(serverSeed: string, clientSeeds: readonly string[]): Card[] {
  const nextByte = seededBytes(serverSeed, clientSeeds);
  const deck = [...DECK];
  for (let n = deck.length; n >= 2; n--) {
    let byte = nextByte();
    // Without this, the low positions would come up slightly more often.
    while (byte >= 256 - (256 % n)) byte = nextByte();
    const picked = cardAt(deck, byte % n);
    deck[byte % n] = cardAt(deck, n - 1);
    deck[n - 1] = picked;
  }
  return deck;
}
