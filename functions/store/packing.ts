import { deflateRawSync, inflateRawSync } from "node:zlib";

/** JSON text as it is stored: plain, or packed into bytes. */
export type Packable = string | Uint8Array;

/**
 * DEFLATE's preset dictionary: text that commits often hold, so that even a short one shrinks.
 * Stored commits cannot be read without these exact bytes. Never change them.
 */
export const DICTIONARY = Buffer.from(
  [
    '[2,{"owner":{"playerId":"","currency":"EUR"},"coinValue":500,"coins":5,"next":{"commitment":"","sealed":"0."},',
    '"open":null,"last":"","idleAt":{"type":"hand-started","roundId":"","deadline":},{"type":"seed-committed",',
    '[4,{"wallets":{"EUR":{"balance":0,"meter":0,"inPlay":0,"sessionEpoch":0,"open":{"":{"staked":0,"most":0}},',
    '"totals":{"platform":[0,0],"holdem-bonus":[0,0,0,0]},"decimals":2,"limits":{},"usage":{"day":"20","deposit":[0,0,0],',
    '"loss":[0],"wager":[0]}}},"lastRoundAt":0,"visitFrom":0}]{"format":1,"commandId":"","actor":"player","events":[',
    '{"type":"admitted","currency":"EUR","first":true},"entry":"stake","entry":"collect","entry":"payout",',
    '"from":"inPlay","to":"house","from":"balance","from":"meter","to":"inPlay","from":"outside","to":"meter",',
    '{"type":"booked","currency":"EUR","entry":"platform-in","entry":"platform-out","after":[0,0,0],"subPartner":"',
    '{"type":"platform-transaction","platform":"","game":"deuces-wild","kind":"bet","kind":"win","refersTo":"',
    '"closesRound":false}]}"closesRound":true,"bets":[{"id":"","amount":0,"launch":"',
  ].join(""),
);

/** zlib's defaults set up 256 KB for each call, which takes longer than packing a commit does. */
const SMALL = { dictionary: DICTIONARY, windowBits: 12, memLevel: 4, chunkSize: 2048 };
/** No text is packed that DynamoDB could not have held as it is. */
const MAX_BYTES = 400 * 1024;

export const pack = (text: string): Packable =>
  Buffer.byteLength(text) > MAX_BYTES ? text : deflateRawSync(text, SMALL);

/** Damaged bytes give an empty text, so that readers meet them as they meet any text that is not JSON. */
export function unpack(stored: Packable): string {
  if (!(stored instanceof Uint8Array)) return stored;
  try {
    return inflateRawSync(stored, { ...SMALL, maxOutputLength: MAX_BYTES }).toString();
  } catch {
    return "";
  }
}
