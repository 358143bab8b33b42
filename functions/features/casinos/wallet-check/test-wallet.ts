import { randomUUID } from "node:crypto";
import { amountText } from "../../../../domain/amount-text.ts";
import { type Refusal, refuseField } from "../../../../domain/refusal.ts";
import type { Runtime } from "../../../core/runtime.ts";
import { settingsFor } from "../../../core/settings.ts";
import { casinoWallet } from "../../wallets/index.ts";
import type { TestWallet } from "./trial.ts";

/** A test player at the casino, with a live token. */
export interface TestPlayer {
  user: string;
  token: string;
  currency: string;
  game: string;
}

/** Calls go through the adapter that real play uses, and so are just what the wallet will get then. */
export async function testWallet(runtime: Runtime, name: string, player: TestPlayer): Promise<TestWallet | Refusal> {
  const { currencies } = settingsFor(runtime, name);
  const { token, user, game, currency } = player;
  const decimals = currencies[currency]?.decimals;
  if (decimals === undefined) return refuseField("currency", `must be one of ${Object.keys(currencies).join(", ")}`);

  const party = { token, user, game, currency, decimals, playerId: `${name}:${user}` };
  const wallet = await casinoWallet(runtime, name);
  // A space after the body leaves its meaning as it is, and its signature wrong.
  const fetch: Runtime["fetch"] = (url, request) => runtime.fetch(url, { ...request, body: `${request?.body} ` });
  const missigning = await casinoWallet({ ...runtime, fetch }, name);
  return {
    balance: () => wallet.balance(party),
    send: ({ flaw, ...transaction }) =>
      (flaw === "wrong-signature" ? missigning : wallet).send(
        flaw === "unknown-token" ? { ...party, token: randomUUID() } : party,
        transaction,
      ),
    money: (amount) => `${currency} ${amountText(amount, decimals)}`,
  };
}
