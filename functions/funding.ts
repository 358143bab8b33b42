import { TRANSFER_FUNDING } from "./core/funding.ts";
import type { Runtime } from "./core/runtime.ts";

let casinoWallets: Promise<typeof import("./features/wallets/index.ts")> | undefined;

/** The one list of the kinds of funding. Each is loaded on first use, so that a cold start pays only for its own. */
export const fundingOf: Runtime["fundingOf"] = async (runtime, playerId, state) => {
  if (!state.platform) return TRANSFER_FUNDING;
  casinoWallets ??= import("./features/wallets/index.ts");
  const { CasinoFunding } = await casinoWallets;
  return new CasinoFunding(runtime, playerId);
};
