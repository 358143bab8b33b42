import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Evidence, PackageRound, Round, RtpReport } from "../../client/index.ts";
import type { Card } from "../../domain/cards/card.ts";
import type { GameEntry } from "../../domain/games/entry.ts";
import { present } from "../../domain/invariant.ts";
import type { Pairs } from "../page/sheet.tsx";
import type { Phrase } from "../words/catalogue.ts";
import type { I18n } from "../words/i18n.ts";

export type AnyRound = Round | PackageRound;

/** A link in the header, and what lies behind it. */
export interface Tab {
  /** Its address is `#/path`, or `#/path/id`. */
  path: string;
  name: Phrase;
  /** Whether a launch link's `tableId` is opened here. */
  hasTables?: true;
  Page(props: { id: string | undefined }): JSX.Element;
  Rules(): JSX.Element | null;
}

/** A moment of a finished round. */
export interface Frame {
  round: AnyRound;
  caption: string;
}

/** All that the pages know of a game. */
export interface WebGame<View extends AnyRound = AnyRound> extends Pick<GameEntry<unknown, View>, "name" | "narrate"> {
  tabs: readonly Tab[];
  /** In the order of the round's client seeds. */
  seatsOf(round: View): readonly { seat: number; you: boolean; staked: number; paid: number | null }[];
  /** A round to look at. `seat` is the one to draw large, if not the viewer's own. */
  Drawn(props: { round: View; seat?: number | undefined }): JSX.Element;
  /** The round as its player saw it unfold, without its end. */
  framesOf(i18n: I18n, round: View): Frame[];
  /** Replaces those once the evidence has come, for a game whose view does not tell its past. */
  recordedFrames?(i18n: I18n, round: View, evidence: Evidence): Frame[];
  /** What a replay states of the bet, besides its total. */
  termsOf?(i18n: I18n, round: View): Pairs;
  /**
   * Whether the cards shown and the viewer's payout follow from this deck. What cannot be checked is left out.
   * A package's game has none, since its rules stay on the server.
   */
  check?(round: View, deck: readonly Card[]): { cards?: boolean; payout?: boolean };

  /** For staff: which of the game's forms a round was. */
  variantOf?(round: View): string;
  /** For staff: an earlier step of a round, with the players' cards that its end has revealed. */
  withRevealed?(then: View, ended: View): View;
  /** For staff: the name of a line of the return report, where the game has several. */
  lineName?(line: RtpReport["lines"][number]): string;
}

/** The games that a page's entry point was given. */
export interface WebGames {
  /** In the order of the header. The page opens on the first. */
  ids: readonly string[];
  get(id: string): WebGame;
  /** The id itself for a game that the records name and the page does not have. */
  nameOf(id: string): string;
}

export const GamesContext = createContext<WebGames | null>(null);
export const useGames = (): WebGames => present(useContext(GamesContext), "the games above this component");
