import type { KeyObject } from "node:crypto";
import type * as z from "zod";
import type { Delivery, WalletAnswer } from "../../../domain/account/delivery.ts";
import type { GrantTerms } from "../../../domain/account/free-rounds/grant.ts";
import type { GrantView } from "../../../domain/account/free-rounds/view.ts";
import type { Genre } from "../../../domain/games/entry.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import type { ErrorForm } from "../../core/http/problem.ts";
import type { Described } from "../../core/http/route.ts";
import type { WalletCases } from "./cases/trial.ts";
import type { Transaction } from "./transaction.ts";

/** Whom a call is about. Amounts are in minor units, of which the currency's main unit has 10 to the `decimals`. */
export interface Party extends Pick<Delivery, "playerId" | "game" | "currency" | "decimals"> {
  /** The casino's own id for the player, and its token for their session if the protocol has one. */
  user: string;
  token?: string | undefined;
}

/** A casino's wallet. Neither call throws: whatever goes wrong on the way is the verdict `unknown`. */
export interface CasinoWallet {
  balance(party: Party): Promise<WalletAnswer>;
  send(party: Party, transaction: Transaction): Promise<WalletAnswer>;
}

export interface Reply {
  status: number;
  text: string;
}

/** What a protocol may use in order to call out. */
export interface WalletTransport {
  /** Our RSA key for this platform, which is made when it is first asked for. */
  privateKey(): Promise<KeyObject>;
  /** The secret that the platform shares with us, once staff have set one. */
  sharedSecret(): Promise<string | undefined>;
  newId(): string;
  /** Posts JSON to a path under the wallet's URL. It throws if no answer comes. */
  post(path: string, headers: Record<string, string>, body: string): Promise<Reply>;
}

/** What a platform can ask of us. */
export interface Supplier {
  now(): number;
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
    player: { user: string; token?: string; currency: string; subPartner?: string | undefined } | null;
    /** Where the player is, in ISO 3166's two letters, if the platform says. */
    country?: string | undefined;
    lang: string | undefined;
    lobbyUrl: string | undefined;
    depositUrl: string | undefined;
  }): Promise<{ url: string } | Refusal>;
  /** Amounts are in minor units, and a `reference` is the casino's own id for a grant. */
  freeRounds: {
    currencies(): string[];
    /** Undefined for a currency that the platform does not have. */
    decimalsOf(currency: string): number | undefined;
    stakes(game: string, currency: string): Promise<number[]>;
    grant(terms: Omit<GrantTerms, "id"> & { user: string; currency: string }): Promise<GrantView | Refusal>;
    /** Sees to it that a grant which has not come never does. False if it has. */
    bar(reference: string): Promise<boolean>;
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

/** One way of talking to casinos. Another is a folder beside hub88/, and a line in protocols.ts. */
export interface Protocol<Settings = Record<string, unknown>> {
  /** What connects a platform, besides its `walletUrl`. */
  settings: { [Name in keyof Settings]: z.ZodType<Settings[Name]> };
  signature: { header: string; description: string; madeWith: "keys" | "secret" };
  /** Whether a launch brings a token, which the wallet's calls then carry. */
  hasSessionToken: boolean;
  /** Checks a platform's request. `secrets` has the shared ones that verify now, and is empty until staff set one. */
  authenticate(
    settings: Settings,
    secrets: readonly string[],
    signature: string | undefined,
    body: Buffer,
  ): Refusal | null;
  calls: readonly InboundCall[];
  /** Its own names for the fields that a `Supplier` can refuse. */
  fieldNames: Readonly<Record<string, string>>;
  /** Without it, errors have the API's usual form. */
  errors?: ErrorForm;
  wallet(transport: WalletTransport): Promise<CasinoWallet>;
  /** Import the cases only here, so that no cold start loads them. */
  walletCheck(): Promise<WalletCases>;
}
