// A witness after C2SP's tlog-witness, which shares no code with the log and forgives nothing that the format forbids.
import { createHash, createPrivateKey, createPublicKey, sign, verify } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();
const parent = (left, right) => sha256(Buffer.of(1), left, right);
const PKCS8_ED25519 = Buffer.from("302e020100300506032b657004220420", "hex");
const HASH = "[A-Za-z0-9+/]{43}=";
const SIZE = "0|[1-9]\\d*";
const REQUEST = new RegExp(
  `^old (${SIZE})\n((?:${HASH}\n){0,63})\n((\\S+)\n(${SIZE})\n(${HASH})\n)\n((?:— \\S+ \\S+\n)+)$`,
);

/** RFC 9162, section 2.1.4.2. */
export function isConsistent(old, next, proof) {
  if (old.size === 0) return proof.length === 0;
  if (old.size === next.size) return proof.length === 0 && old.root.equals(next.root);
  const [start, ...rest] = Number.isInteger(Math.log2(old.size)) ? [old.root, ...proof] : proof;
  if (!start) return false;
  let [first, second, before, after] = [old.size - 1, next.size - 1, start, start];
  const climb = () => ([first, second] = [first >> 1, second >> 1]);
  while (first % 2 === 1) climb();
  for (const hash of rest) {
    if (second === 0) return false;
    if (first % 2 === 1 || first === second) {
      [before, after] = [parent(hash, before), parent(hash, after)];
      while (first % 2 === 0 && first !== 0) climb();
    } else after = parent(after, hash);
    climb();
  }
  return second === 0 && before.equals(old.root) && after.equals(next.root);
}

function isSignedWith(verifierKey, text, lines) {
  const [, name, id, encoded] = /^([^+]+)\+(\w{8})\+(.+)$/.exec(verifierKey);
  const x = Buffer.from(encoded, "base64").subarray(1).toString("base64url");
  const key = createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
  return lines.split("\n").some((line) => {
    const [, signer, signature = ""] = line.split(" ");
    const bytes = Buffer.from(signature, "base64");
    return (
      signer === name && bytes.toString("hex", 0, 4) === id && verify(null, Buffer.from(text), key, bytes.subarray(4))
    );
  });
}

/**
 * Its key follows from its name. `trust` takes the text of `/v1/log/key`, `answer` gives `[status, body]` for the body
 * of a call, and `logs` has the `{ size, root }` that it last cosigned for each origin.
 */
export function createWitness(name = "witness.example", now = Date.now) {
  const der = Buffer.concat([PKCS8_ED25519, sha256(Buffer.from(name))]);
  const privateKey = createPrivateKey({ key: der, format: "der", type: "pkcs8" });
  const publicKey = Buffer.from(createPublicKey(privateKey).export({ format: "jwk" }).x, "base64url");
  const typed = Buffer.concat([Buffer.of(4), publicKey]);
  const id = sha256(Buffer.from(`${name}\n`), typed).subarray(0, 4);
  const [trusted, logs] = [[], new Map()];

  function cosign(text) {
    const [seconds, time] = [Math.floor(now() / 1000), Buffer.alloc(8)];
    time.writeBigUInt64BE(BigInt(seconds));
    const signature = sign(null, Buffer.from(`cosignature/v1\ntime ${seconds}\n${text}`), privateKey);
    return `— ${name} ${Buffer.concat([id, time, signature]).toString("base64")}\n`;
  }

  function answer(body) {
    const [, old, proof, text, origin, size, root, lines] = REQUEST.exec(body) ?? [];
    if (!text) return [400, "malformed\n"];
    const keys = trusted.filter((key) => key.startsWith(`${origin}+`));
    if (keys.length === 0) return [404, "unknown log\n"];
    if (!keys.some((key) => isSignedWith(key, text, lines))) return [403, "not signed\n"];
    const [last = { size: 0 }, next] = [logs.get(origin), { size: Number(size), root: Buffer.from(root, "base64") }];
    if (Number(old) > next.size) return [400, "old is above the size\n"];
    if (Number(old) !== last.size) return [409, `${last.size}\n`];
    const hashes = (proof.match(/.+/g) ?? []).map((line) => Buffer.from(line, "base64"));
    if (!isConsistent(last, next, hashes)) return [422, "not consistent\n"];
    logs.set(origin, next);
    return [200, cosign(text)];
  }

  const key = `${name}+${id.toString("hex")}+${typed.toString("base64")}`;
  return { name, key, logs, cosign, answer, trust: (keys) => trusted.push(...keys.trim().split("\n")) };
}

/** The same on loopback. A test may replace `reply`, which can take its time. `statuses` lists what it has answered. */
export async function startWitness(name = undefined) {
  const witness = createWitness(name);
  const served = { ...witness, reply: witness.answer, statuses: [] };
  const server = createServer(async (request, response) => {
    const body = String(await buffer(request));
    const isCall = request.method === "POST" && request.url === "/add-checkpoint";
    const [status, text, headers] = isCall ? await served.reply(body) : [404, "no such path\n"];
    served.statuses.push(status);
    response.writeHead(status, { "content-type": status === 409 ? "text/x.tlog.size" : "text/plain", ...headers });
    response.end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const config = { url: `http://127.0.0.1:${server.address().port}`, key: witness.key };
  return Object.assign(served, { config, stop: () => server.close().closeAllConnections() });
}
