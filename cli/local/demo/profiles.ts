import { type Player, UNIT } from "./books.ts";
import { hub88 } from "./hub88/protocol.ts";
import type { Protocol } from "./protocol.ts";
import { softswiss } from "./softswiss/protocol.ts";

/** What sets one of the demo's casinos apart. */
export interface Profile {
  /** Its name as a platform. */
  platform: string;
  /** Where its site lies on the demo's server. Empty for the root. */
  path: string;
  protocol: Protocol;
  /** As they start, each with what the Deposit button adds and the stake of a free round. */
  players: readonly (Player & { deposit: number; freeStake: number })[];
  /** The demo leaves it unconnected, for a newcomer to add in the back office. */
  isNew?: true;
  /** Its own settings, as a config would give them. */
  settings: {
    brand: { name: string; colours: Record<"background" | "felt" | "accent", string> };
    [setting: string]: unknown;
  };
}

export const PROFILES: readonly Profile[] = [
  {
    platform: "demo",
    path: "",
    protocol: hub88,
    players: [
      { user: "alice", currency: "EUR", balance: 1000 * UNIT, deposit: 100 * UNIT, freeStake: 5 * UNIT },
      { user: "kenji", currency: "JPY", balance: 100_000 * UNIT, deposit: 10_000 * UNIT, freeStake: 500 * UNIT },
    ],
    settings: {
      brand: { name: "Demo Casino", colours: { background: "#16122b", felt: "#3b1d6e", accent: "#ffc857" } },
    },
  },
  {
    platform: "demo-harbour",
    path: "/harbour",
    protocol: softswiss,
    players: [{ user: "olive", currency: "GBP", balance: 500 * UNIT, deposit: 50 * UNIT, freeStake: UNIT }],
    settings: {
      brand: { name: "Harbour Club", colours: { background: "#081c2b", felt: "#0d4a6b", accent: "#6fe0d2" } },
      payTable: "not-so-ugly-v1",
      currencies: { GBP: { coinValues: [10, 20, 50] } },
      minRoundSeconds: 5,
      realityCheckMinutes: 30,
    },
  },
  {
    platform: "acme",
    path: "/acme",
    protocol: hub88,
    isNew: true,
    players: [{ user: "anna", currency: "EUR", balance: 100 * UNIT, deposit: 100 * UNIT, freeStake: 5 * UNIT }],
    settings: { brand: { name: "Acme (new)", colours: { background: "#1f1310", felt: "#6b2a14", accent: "#ffb27a" } } },
  },
];

export const CONNECTED = PROFILES.filter(({ isNew }) => !isNew);
