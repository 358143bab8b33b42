import { TRANSFER_FUNDING } from "./core/funding.ts";
import { once } from "./core/once.ts";
import type { Runtime } from "./core/runtime.ts";

const casinoFunding = once(async () => (await import("./features/wallets/index.ts")).CasinoFunding);

/** The one list of the kinds of funding. Each is loaded on first use, so that a cold start pays only for its own. */
export const fundingOf: Runtime["fundingOf"] = async (runtime, playerId, state) => {
  if (!state.platform) return TRANSFER_FUNDING;
  const CasinoFunding = await casinoFunding();
  return new CasinoFunding(runtime, playerId);
};
