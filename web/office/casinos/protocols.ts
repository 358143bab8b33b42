import type { Setting } from "./setting.ts";

/** What the back office must know of a wallet protocol. */
interface ProtocolForm {
  name: string;
  /** What connects a casino. Each must be filled in. */
  settings: readonly Setting[];
  /** Whether a wallet call carries a token of the player's session at the casino. */
  hasSessionToken: boolean;
}

const WALLET_URL: Setting = { path: "walletUrl", label: "Wallet address", example: "https://wallet.acme.example/v2" };

const FORMS: Readonly<Record<string, ProtocolForm>> = {
  hub88: {
    name: "Hub88",
    settings: [
      { path: "operatorId", label: "Operator id" },
      WALLET_URL,
      { path: "publicKey", label: "The casino’s public key, or both while it changes keys", kind: "keys" },
    ],
    hasSessionToken: true,
  },
  softswiss: {
    name: "SOFTSWISS",
    settings: [{ path: "casinoId", label: "Casino id" }, WALLET_URL],
    hasSessionToken: false,
  },
};

/** A protocol that is not listed here has its settings typed as JSON. */
export const formOf = (protocol: string): ProtocolForm =>
  FORMS[protocol] ?? { name: protocol, settings: [], hasSessionToken: true };
