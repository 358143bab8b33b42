// The way to a casino's wallet and back, with all that can go wrong on it.

import { CASINO_FAULTS, drawCasinoFault, repeatedError } from "./casino-faults.ts";
import { isSignedByUs, walletUrlOf } from "./casino-side.ts";
import { checkCall } from "./check-casinos.ts";
import { checkAddress } from "./platform-changes.ts";

/** Longer than the first minute for which the rollback of an unknown bet is asked again. */
const MAX_LATE_MS = 200_000;
/** RSA is dear, so only one signature in this many is checked. */
const SIGNATURE_SAMPLE = 25;

function checkSignature(world, casino, invocation, request) {
  if (!isSignedByUs(casino, request))
    world.violation("protocol", `${invocation.name} sent ${casino.name} a wrong signature`);
}

/** The `fetch` of one instance. */
export function callCasino(world, instance, url, request) {
  const { scheduler, chance, bug } = world;
  const { invocation } = instance;
  const casino = world.casinos.find((each) => String(url).startsWith(`${walletUrlOf(each)}/`));
  const [type, asked] = casino.read(String(url), JSON.parse(Buffer.from(request.body).toString()));
  const planted = bug?.call?.(type, asked, casino) ?? {};
  if (planted.pretends) return Promise.resolve(casino.reply(planted.pretends, asked));
  const body = planted.body ?? asked;

  if (world.count("casino calls") % SIGNATURE_SAMPLE === 1) checkSignature(world, casino, invocation, request);
  checkAddress(world, casino, invocation, url);
  const isFirst = !casino.transactions.has(body.transaction_uuid);
  checkCall(world, casino, invocation, type, body, asked);
  const transaction = casino.transactions.get(body.transaction_uuid);
  const name = drawCasinoFault(world, casino, transaction);
  const { books = true, silent, late, broken, reply, slow, crash } = CASINO_FAULTS[name] ?? {};
  if (name) world.struck(invocation, `casino ${name}`);
  world.trace(() => `${invocation.name} calls ${casino.name} (${name ?? "well"}) ${type} ${JSON.stringify(body)}`);

  let status = name === "repeated error" ? repeatedError(world, transaction, isFirst) : undefined;
  function arrive() {
    casino.underWay.delete(arrive);
    status = casino.book(type, body);
    if (casino.standing("win", body.round, body.user).length > 1)
      world.violation("casino", `${casino.name} has booked a second win for ${body.user} in ${body.round}`);
    world.trace(() => `${casino.name} books ${type} ${body.transaction_uuid ?? body.user}: ${status}`);
  }
  const timeoutMs = 1000 * casino.timeoutSeconds;
  const travelMs = slow ? chance.between(500, timeoutMs - 100) : chance.between(2, 40);
  const lateMs = late ? timeoutMs + chance.between(0, chance.pick([2000, 20_000, MAX_LATE_MS])) : 0;
  if (books) {
    casino.underWay.add(arrive);
    scheduler.after(lateMs + travelMs, () => casino.underWay.has(arrive) && arrive());
  }
  const answered = instance.park((resolve, reject) =>
    scheduler.after(silent ? timeoutMs : travelMs + chance.between(1, 40), () => {
      if (crash) return instance.crash();
      if (silent) return reject(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
      if (broken) return reject(new TypeError("fetch failed"));
      if (reply) return resolve(reply(casino, body));
      if (transaction && status === "RS_OK") transaction.confirmed = true;
      world.count(`${casino.protocol} answers: ${type} ${status}`);
      resolve(casino.reply(status, body));
    }),
  );
  if (!planted.answersAhead) return answered;
  answered.catch(() => {});
  return Promise.resolve(casino.reply("RS_OK", body));
}
