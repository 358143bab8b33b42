import { createHmac, KeyObject, verify } from "node:crypto";

const macOf = (key, data) =>
  createHmac(key.algorithm.hash.name.replace("-", ""), KeyObject.from(key)).update(data).digest();

/**
 * WebCrypto signs and verifies on other threads, and simulated time would pass meanwhile if the same handler were also
 * waiting for the database. This has it answer on this thread, until the function that is returned is called.
 */
export function keepCryptoOnThisThread() {
  const { subtle } = crypto;
  subtle.sign = async (_algorithm, key, data) => Uint8Array.from(macOf(key, data)).buffer;
  subtle.verify = async (_algorithm, key, signature, data) =>
    key.algorithm.name === "HMAC"
      ? macOf(key, data).equals(signature)
      : verify(null, data, KeyObject.from(key), signature);
  return () => {
    for (const name of ["sign", "verify"]) delete subtle[name];
  };
}
