import type { Delivery, WalletAnswer } from "../../../domain/account/delivery.ts";
import { uuidOf } from "../../../domain/account/platform.ts";
import { present } from "../../../domain/invariant.ts";
import { raiseAlarm } from "../../core/alarms.ts";
import { cachePerDatabase } from "../../core/cache.ts";
import { type Binding, decryptSecret } from "../../core/keys/sealing.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { signingKeyOf } from "./keys.ts";
import { post } from "./post.ts";
import type { CasinoWallet, Party } from "./protocol.ts";
import { protocolNamed } from "./protocols.ts";
import { readLaunch } from "./secrets.ts";
import { sharedSecretsOf } from "./shared-secret.ts";

/** What is left of a request's budget for a call that begins at its very end. */
const LEAST_TIMEOUT_MS = 1000;

export const newTransactionId = ({ randomBytes }: Runtime): string => uuidOf(randomBytes(16));

/** The wallet's address may have a query, which stays at the end. */
function urlUnder(walletUrl: string, path: string): string {
  const url = new URL(walletUrl);
  url.pathname = url.pathname.replace(/\/+$/, "") + path;
  return url.href;
}

/** The wallet of a connected platform, called in its protocol. */
export async function casinoWallet(runtime: Runtime, name: string): Promise<CasinoWallet> {
  const { protocol, walletUrl, timeoutSeconds } = present(platformsOf(runtime).get(name), `the platform ${name}`);
  const timeoutMs = (): number => {
    const left = (runtime.giveUpAt ?? Infinity) - runtime.elapsed();
    return Math.ceil(Math.min(1000 * timeoutSeconds, Math.max(left, LEAST_TIMEOUT_MS)));
  };
  return protocolNamed(protocol).wallet({
    privateKey: () => signingKeyOf(runtime, name),
    sharedSecret: async () => (await sharedSecretsOf(runtime, name))[0],
    newId: () => newTransactionId(runtime),
    post: (path, headers, body) => post(runtime.fetch, urlUnder(walletUrl, path), headers, body, timeoutMs()),
  });
}

/** A token opens only for its own launch and player. */
export const tokenBinding = (launch: string, playerId: string): Binding => ["platform token", `${launch}/${playerId}`];

/** What a launch stores, encrypted. */
export interface Launched {
  token?: string | undefined;
  game: string;
}

const launches = cachePerDatabase<Launched>(1000);

async function launched(runtime: Runtime, launch: string, playerId: string): Promise<Launched> {
  const binding = tokenBinding(launch, playerId);
  const remembered = launches(runtime.db).get(binding[1]);
  if (remembered) return remembered;
  const [sealed, keys] = await Promise.all([readLaunch(runtime.db, launch), runtime.sealingKeys()]);
  const opened: Launched = JSON.parse(decryptSecret(keys, binding, present(sealed, `the launch ${launch}`)).toString());
  launches(runtime.db).set(binding[1], opened);
  return opened;
}

export type Subject = Pick<Delivery, "platform" | "playerId" | "currency" | "decimals" | "launch"> & { game?: string };

/** The way to a player's money. A call that is about no round names the game that was launched. */
export async function reach(runtime: Runtime, subject: Subject): Promise<{ wallet: CasinoWallet; party: Party }> {
  const { platform, playerId, currency, decimals, launch } = subject;
  const [wallet, { token, game }] = await Promise.all([
    casinoWallet(runtime, platform),
    // The winnings that a grant has held belong to no session.
    launch === "" ? { token: "", game: "" } : launched(runtime, launch, playerId),
  ]);
  const watched = (answer: WalletAnswer, id?: string): WalletAnswer => {
    if (answer.isForAnotherWallet)
      raiseAlarm(runtime, "PlatformWrongWallet", { platform, id, lastAnswer: answer.said });
    return answer;
  };
  return {
    wallet: {
      balance: async (party) => watched(await wallet.balance(party)),
      send: async (party, transaction) => watched(await wallet.send(party, transaction), transaction.id),
    },
    party: {
      playerId,
      currency,
      decimals,
      token,
      game: subject.game ?? game,
      user: playerId.slice(platform.length + 1),
    },
  };
}
