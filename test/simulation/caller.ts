import { signStaffToken } from "../../cli/local/staff-tokens.ts";
import { routable } from "../../client/connection.ts";
import { ROLES } from "../../functions/core/http/roles.ts";
import { checkCredited } from "./check-casinos.ts";
import { roundViewsIn } from "./secrets.ts";

const MAX_RESENDS = 200;
const GATEWAY_TIMEOUT_MS = 30_000;
const NO_ANSWER = { status: 0, body: {} };

export const isUnsure = ({ status }) => status === 0 || status === 503;
export const isSuccess = ({ status }) => status >= 200 && status < 300;

/** SOFTSWISS's errors have other statuses. Those that a run must expect are given the usual ones. */
function usualStatus(status, { meta, msg }) {
  if (meta?.api_code === "500" && msg.endsWith("Send it again.")) return 503;
  return { 110: 422, 410: 403, 601: 422, 610: 404, 611: 409, 620: 409 }[meta?.api_code] ?? status;
}

/** One request through the gateway. The attempt keeps the server's answer even when the caller never gets it. */
export async function exchange(world, who, attempt, { method, path, body, key, headers }) {
  const { scheduler, chance } = world;
  const isStaff = who.token && !who.playerId;
  Object.assign(attempt, { playerId: who.playerId, mayCall: () => isStaff });
  const { value, error } = await world.fleet.invoke(attempt, async ({ gateway }) => {
    attempt.elapsed = scheduler.elapsed;
    const authorization = who.token && { authorization: `Bearer ${await who.token()}` };
    return gateway({
      method,
      target: `/v1${routable(path)}`,
      headers: { ...authorization, ...(key && { "idempotency-key": key }), ...headers },
      body: Buffer.from(body ? JSON.stringify(body) : ""),
      receivedAt: scheduler.now() + attempt.aheadMs,
    });
  });
  if (error) throw error;
  const tookMs = scheduler.elapsed - attempt.elapsed;
  if (tookMs > GATEWAY_TIMEOUT_MS) world.violation("patience", `${attempt.name} took ${tookMs} ms`);
  if (!value) return Object.assign(attempt, NO_ANSWER);
  const parsed = JSON.parse(value.body);
  const answer = { status: usualStatus(value.statusCode, parsed), text: value.body, body: parsed };
  Object.assign(attempt, { status: answer.status, text: answer.text, code: answer.body.code });
  // The RSA keys are made once for each process, and are all that the seed does not decide.
  world.answers.update(answer.text.replace(/-----BEGIN[^"]*/g, ""));
  world.trace(() => `${attempt.name} answers ${answer.status} ${answer.text}`);
  world.count(`answers: ${answer.status} ${attempt.code ?? "ok"}`);
  const isTheCasinos = answer.status === 403 && attempt.struck && world.launched.has(who.playerId);
  const isSuspended = answer.status === 403 && path.startsWith("/platforms/") && "platforms: suspended" in world.counts;
  if ([400, 403, 500].includes(answer.status) && !isTheCasinos && !isSuspended)
    world.violation("errors", `${attempt.name} answered ${answer.text}`);
  checkCredited(world, attempt, answer.body);
  world.secrets.checkAnswer(attempt, answer, who.playerId);
  for (const { id, version, hash } of roundViewsIn(answer.body))
    world.sightings.push({ id, version, hash, by: attempt.name });
  if (!chance.odds(world.weather.lostAnswer)) return answer;
  world.count("faults: lost answer");
  return NO_ANSWER;
}

async function untilSure(world, send) {
  for (let sends = 1; sends <= MAX_RESENDS; sends++) {
    const answer = await send();
    if (!isUnsure(answer)) return answer;
    await world.scheduler.sleep(world.chance.between(0, 1500));
  }
  throw new Error(`No answer after ${MAX_RESENDS} tries`);
}

/** A client, careful or not: it may leave out the `Idempotency-Key`, click twice, and repeat a request much later. */
function callerOf(world, who) {
  const { chance, scheduler } = world;
  const named = (method, path) => `${who.name} ${method} ${path}`;

  async function post(path, body = {}) {
    const key = chance.odds(who.keyOdds) ? chance.bytes(9).toString("base64url") : undefined;
    const command = { path, body, key, playerId: who.playerId, attempts: [] };
    world.commands.push(command);
    const send = () => {
      const attempt = { name: named("POST", path), effects: [] };
      command.attempts.push(attempt);
      return exchange(world, who, attempt, { method: "POST", path, body, key });
    };
    // Without a key or a reference, a client cannot safely send again. It has to look at what happened.
    const safe = key !== undefined || "reference" in body;
    const click = () => (safe ? untilSure(world, send) : send());
    const clicks = chance.odds(world.weather.write / 3) ? chance.between(2, 3) : 1;
    if (clicks > 1) world.count("faults: double click");
    const answers = await Promise.all(Array.from({ length: clicks }, click));
    if (safe && chance.odds(world.weather.write / 6)) {
      world.count("faults: late repeat");
      world.stragglers.push(scheduler.sleep(chance.between(1000, 30_000)).then(click));
    }
    return answers.find(isSuccess) ?? answers[0];
  }

  const get = (path) =>
    untilSure(world, () => exchange(world, who, { name: named("GET", path) }, { method: "GET", path }));

  return { post, get };
}

export function staffCaller(world, subject, { keyOdds = 0.6 } = {}) {
  let [token, signedAt] = ["", 0];
  const sign = async () => {
    const now = world.scheduler.now();
    if (now > signedAt + 3_600_000)
      [token, signedAt] = [await signStaffToken(world.keys.staff, { subject, roles: ROLES }, now), now];
    return token;
  };
  return callerOf(world, { name: subject, keyOdds, token: sign });
}

export const playerPath = ({ playerId }) => `/admin/players/${encodeURIComponent(playerId)}`;
export const walletPath = (wallet) => `${playerPath(wallet)}/wallets/${wallet.currency}`;

/** A browser tab. `signIn` gets it a token, or tries to, when it has none that works. */
export function playerCaller(world, playerId, signIn) {
  let token;
  let expired = true;
  const keyOdds = world.chance.pick([0, 0.7, 1]);
  const caller = callerOf(world, { name: playerId, playerId, keyOdds, token: () => token });
  const signedIn = (send) => async (path, body) => {
    while (expired) {
      const fresh = await signIn();
      if (fresh) [token, expired] = [fresh, false];
      else await world.scheduler.sleep(world.chance.between(500, 4000));
    }
    const answer = await send(path, body);
    expired = answer.status === 401;
    return answer;
  };
  return { playerId, get: signedIn(caller.get), post: signedIn(caller.post) };
}

/** Every item of a list, through its cursors. */
export async function listAll(caller, path) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await caller.get(`${path}${cursor && `&cursor=${cursor}`}`);
    items.push(...body.items);
    ({ cursor } = body);
  }
  return items;
}
