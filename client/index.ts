export type { CommandOptions, ConnectionOptions } from "./connection.ts";
export { CroupierError, type ErrorCode } from "./error.ts";
export type { FeedOptions, FeedQuery } from "./feed.ts";
export type { DeucesWildClient, MachineUpdate } from "./games/deuces-wild.ts";
export type { HideSeeds } from "./games/holdem-bonus/hide-seeds.ts";
export type { HoldemClient, TableUpdate } from "./games/holdem-bonus.ts";
export type { GameClient, GameRound, GameScene } from "./games/packaged.ts";
export { createGuest, listGames, type PlayerClient, type PlayerOptions, playerClient } from "./player.ts";
export { randomId } from "./random.ts";
export type { ChooseSeed } from "./seeding.ts";
export type * from "./shapes.ts";
export type {
  ExportTerms,
  MonthQuery,
  PlayerDataTerms,
  ReportName,
  ReportQuery,
  SignificantEventsQuery,
} from "./staff/books.ts";
export type { AllRoundsQuery, Switches, TableChange, TablesQuery, TableTerms } from "./staff/floor.ts";
export type { TransactionId, TransactionsQuery } from "./staff/integrations.ts";
export type { Adjustment, GrantTerms, Transfer, Withdrawal } from "./staff/players.ts";
export { type StaffClient, staffClient } from "./staff.ts";

export type { Watch, WatchListener } from "./watch.ts";
export type { SocketClass } from "./watch-socket.ts";
