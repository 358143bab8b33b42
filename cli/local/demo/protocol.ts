import type { IncomingHttpHeaders } from "node:http";
import type { Books, Player } from "./books.ts";

export interface Game {
  id: string;
  name: string;
}

export interface Answer {
  httpStatus: number;
  body: object;
  isOk: boolean;
  /** The verdict, in the protocol's words. */
  said: string;
}

/** What the casino's page shows of a call to its wallet. */
export interface Summary {
  kind: string;
  user: string | undefined;
  amount: number | undefined;
  /** Only where the protocol can give a link to it. */
  round?: string | undefined;
}

/** What a casino has been told of Croupier, and where its own site is. */
export interface Addresses {
  croupier: string;
  links: { lobby: string; deposit: string };
  /** For a protocol that cannot list them. */
  games: Game[];
}

/** A casino's side of a protocol. It shares no code with Croupier's side, so that each is a check on the other. */
export interface Protocol {
  name: string;
  /** What Croupier must be told of the casino, besides its wallet's address. */
  settings(books: Books): object;
  connect(books: Books, addresses: Addresses): Connection;
}

export interface Connection {
  games(): Promise<Game[]>;
  launch(player: Player, game: string): Promise<{ url: string }>;
  grantFreeRounds(player: Player, terms: { game: string; count: number; stake: number; until: string }): Promise<void>;
  linkToRound?(user: string, round: string): Promise<{ url: string }>;
  newSession?(user: string): string;

  hasSigned(body: Buffer, headers: IncomingHttpHeaders): Promise<boolean>;
  summarise(path: string, request: object): Summary;
  /** Answers a call whose signature has been checked. */
  answer(path: string, request: object): Answer;
  refusals: Record<"badSignature" | "userDisabled", Answer>;
}

/** Calls Croupier, and throws its own words for a refusal. */
export async function ask<Body>(url: string, signed?: { body: string; headers: object }): Promise<Body> {
  const headers = { "content-type": "application/json", ...signed?.headers };
  const response = await fetch(url, signed && { method: "POST", body: signed.body, headers });
  const answer = (await response.json()) as { detail?: string; msg?: string };
  if (response.ok) return answer as Body;
  throw new Error(`${new URL(url).pathname} answered ${response.status}: ${answer.detail ?? answer.msg}`);
}
