import type { KeyObject } from "node:crypto";
import type * as z from "zod";
import type { Delivery, WalletAnswer } from "../../../domain/account/delivery.ts";
import type { GrantTerms } from "../../../domain/account/free-rounds/grant.ts";
import type { GrantView } from "../../../domain/account/free-rounds/view.ts";
import type { Genre } from "../../../domain/games/entry.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import type { Described } from "../../core/http/route.ts";

/** A platform's part of the config. */
export interface Platform {
  operatorId: string;
  walletUrl: string;
  /** A signature by any of these is the platform's. */
  publicKey: readonly string[];
  /** So is one under any of these, where its protocol has a shared secret. There are none until staff set one. */
  secrets: readonly string[];
}

/** Whom a call is about. Amounts are in minor units, of which the currency's main unit has 10 to the `decimals`. */
export interface Party extends Pick<Delivery, "playerId" | "game" | "currency" | "decimals"> {
  /** The casino's own id for the player, and its token for their session. */
  user: string;
  token: string;
}

export type Transaction = Pick<
  Delivery,
  "id" | "kind" | "roundId" | "amount" | "refersTo" | "closesRound" | "freeRounds"
>;

/** A casino's wallet. Neither call throws: whatever goes wrong on the way is the verdict `unknown`. */
export interface CasinoWallet {
  balance(party: Party): Promise<WalletAnswer>;
  send(party: Party, transaction: Transaction): Promise<WalletAnswer>;
}

/** What a protocol needs in order to call out. */
export interface WalletTransport {
  privateKey: KeyObject;
  /** The secret that the platform shares with us, once staff have set one. */
  secret: string | undefined;
  newId(): string;
  /** Posts to a path under the wallet's URL, and gives the body of a 200. Anything else throws. */
  post(path: string, headers: Record<string, string>, body: string): Promise<string>;
}

/** What a platform can ask of us. */
export interface Supplier {
  games(): Promise<
    {
      id: string;
      name: string;
      genre: Genre;
      product: string;
      enabled: boolean;
      freeRounds: boolean;
      blockedCountries: string[];
      thumbUrl: string;
      backgroundUrl: string;
    }[]
  >;
  /** Without a `player`, it is demo play. */
  launch(terms: {
    game: string;
    /** `subPartner` is the casino behind an aggregator. */
    player: { user: string; token: string; currency: string; subPartner?: string | undefined } | null;
    /** Where the player is, in ISO 3166's two letters, if the platform says. */
    country?: string | undefined;
    lang: string | undefined;
    lobbyUrl: string | undefined;
    depositUrl: string | undefined;
  }): Promise<{ url: string } | Refusal>;
  /** Amounts are in minor units, and a `reference` is the casino's own id for a grant. */
  freeRounds: {
    /** Undefined for a currency that the platform does not have. */
    decimalsOf(currency: string): number | undefined;
    stakes(game: string, currency: string): Promise<number[]>;
    grant(terms: Omit<GrantTerms, "id"> & { user: string; currency: string }): Promise<GrantView | Refusal>;
    cancel(reference: string): Promise<GrantView | Refusal>;
  };
  linkToRound(terms: {
    user: string | undefined;
    roundId: string | undefined;
    transactionId: string | undefined;
  }): Promise<{ url: string } | Refusal>;
}

/** A request that a platform makes, under `/v1/platforms/{name}`. */
export interface InboundCall<Body extends z.ZodType = z.ZodType> extends Described {
  path: string;
  body: Body;
  answer: z.ZodType;
  handle(body: z.output<Body>, supplier: Supplier): Promise<unknown>;
}

/** One way of talking to casinos. A second is a folder beside hub88/, and a line in protocols.ts. */
export interface Protocol {
  wallet(transport: WalletTransport): CasinoWallet;
  /** Where a platform's request carries its signature. */
  signatureHeader: string;
  isAuthentic(platform: Platform, headers: Record<string, string | undefined>, body: Buffer): boolean;
  calls: readonly InboundCall[];
}
