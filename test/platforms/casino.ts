// A casino's platform for tests: a wallet on a real socket, with books of its own and a way to misbehave.
import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { workOutbox } from "../../functions/features/wallets/worker.ts";
import { startBackend } from "../support/backend.ts";
import { caller } from "../support/callers.ts";

const pem = {
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
};
export const newKeyPair = () => generateKeyPairSync("rsa", { modulusLength: 2048, ...pem });
const theirs = newKeyPair();

/** The protocol's units in one cent. */
export const CENT = 1000n;

export async function startWallet() {
  const [calls, balances, booked, twists] = [[], new Map(), new Map(), []];
  const sign = { bet: -1n, win: 1n };

  function book(path, body) {
    const kind = path.split("/").at(-1);
    const add = (amount) => balances.set(body.user, balances.get(body.user) + amount);
    if (kind === "balance" || booked.has(body.transaction_uuid)) return "RS_OK";
    if (kind !== "bet" && !booked.has(body.reference_transaction_uuid)) return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST";
    const moved = kind === "rollback" ? -booked.get(body.reference_transaction_uuid) : sign[kind] * body.amount;
    if (kind === "bet" && balances.get(body.user) + moved < 0n) return "RS_ERROR_NOT_ENOUGH_MONEY";
    booked.set(body.transaction_uuid, moved);
    add(moved);
    return "RS_OK";
  }

  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body = JSON.parse(raw);
    if ("amount" in body) body.amount = BigInt(/"amount":(\d+)/.exec(raw)[1]);
    const path = request.url.replace("/wallet", "");
    calls.push({ path, kind: path.split("/").at(-1), ...body, raw, signature: request.headers["x-hub88-signature"] });
    const reply = (status = book(path, body)) => {
      const rest = JSON.stringify({ status, request_uuid: body.request_uuid, user: body.user }).slice(1);
      response.end(`{"balance":${balances.get(body.user)},${rest}`);
    };
    const place = twists.findIndex(({ kind }) => path.endsWith(kind));
    if (place < 0) return reply();
    const [{ act }] = twists.splice(place, 1);
    return typeof act === "string" ? reply(act) : act({ reply, book: () => book(path, body), response, body });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    calls,
    balances,
    settings: {
      protocol: "hub88",
      operatorId: "1",
      publicKey: theirs.publicKey,
      walletUrl: `http://127.0.0.1:${server.address().port}/wallet`,
    },
    /** The next calls of a kind get these: a status, or a function that answers. */
    next: (kind, ...acts) => twists.push(...acts.map((act) => ({ kind, act }))),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Books the call, and breaks the connection before the answer. */
export function loseAnswer({ book, response }) {
  book();
  response.destroy();
}

/** Plays Deuces Wild until a hand pays, and returns the answer to its draw. The wallet meets that win with `act`. */
export async function drawWinningHand(casino, player, act) {
  for (;;) {
    const { round } = await player.post("/deuces-wild/machine/deal", {});
    const pays = round.category !== "nothing";
    if (pays && act) casino.wallet.next("win", act);
    const drawn = await player.post(`/deuces-wild/rounds/${round.id}/draw`, { positions: [0, 1, 2, 3, 4] });
    if (pays) return drawn;
  }
}

/** A casino's side of one protocol. `request` gives a signed body and its headers, and `launch` a path and fields. */
export const HUB88 = {
  startWallet,
  request(fields) {
    const body = JSON.stringify({ operator_id: 1, ...fields });
    return [body, { "x-hub88-signature": sign("sha256", Buffer.from(body), theirs.privateKey).toString("base64") }];
  },
  launch: (fields) => ["/game/url", { game_code: "deuces-wild", ...fields }],
};

let ours;

/** A backend with the platforms `acme` and `other`, each with any settings of its own. */
export async function startCasino({ side = HUB88, config = {}, acme = {}, other = {}, ...options } = {}) {
  const [wallet, otherWallet] = [await side.startWallet(), await side.startWallet()];
  const platforms = { acme: { ...wallet.settings, ...acme }, other: { ...otherWallet.settings, ...other } };
  const settings = { platforms, currencies: { JPY: {}, mBTC: { decimals: 5 } }, ...config };
  // Making a key takes longer than a whole test.
  const overrides = { newRsaKey: async () => (ours ??= newKeyPair().privateKey), ...options.overrides };
  const backend = await startBackend({ ...options, config: settings, overrides });
  let users = 0;

  await side.connect?.(backend);

  const ask = (path, fields, platform = "acme") =>
    backend.anyone.tryPost(`/platforms/${platform}${path}`, ...side.request(fields));

  async function player({
    user = `user-${++users}`,
    currency = "EUR",
    platform = "acme",
    balance = 100_000n * CENT,
    ...fields
  } = {}) {
    const own = platform === "other" ? otherWallet : wallet;
    if (!own.balances.has(user)) own.balances.set(user, balance);
    const secret = `casino-${randomUUID()}`;
    const { body } = await ask(...side.launch({ currency, user, token: secret, ...fields }), platform);
    const url = body.url ?? body.launch_url;
    const token = new URLSearchParams(new URL(url).hash.slice(1)).get("token");
    const calls = () => own.calls.filter((call) => call.user === user);
    return {
      ...caller(backend.url, token),
      url,
      user,
      secret,
      playerId: `${platform}:${user}`,
      walletPath: `/admin/players/${encodeURIComponent(`${platform}:${user}`)}/wallets/${currency}`,
      calls,
      transactions: () => calls().filter(({ kind }) => kind !== "balance"),
      /** What the casino's books say that the player has won, in cents. */
      gain: () => Number((own.balances.get(user) - balance) / CENT),
    };
  }

  return {
    ...backend,
    settings,
    wallet,
    otherWallet,
    ask,
    launch: player,
    /** Lets time pass, and the outbox's worker run. */
    work(seconds = 0, platform = "acme") {
      backend.advance(seconds);
      return workOutbox(backend.runtime, platform);
    },
    waiting: async (status) => (await backend.staff.get(`/admin/platforms/acme/transactions?status=${status}`)).items,
    alarms: () => backend.logs.flatMap(({ alarm }) => alarm ?? []),
    async stop() {
      wallet.stop();
      otherWallet.stop();
      await backend.stop();
    },
  };
}
