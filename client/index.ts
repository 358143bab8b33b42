export type { CommandOptions, ConnectionOptions } from "./connection.ts";
export type { DeucesWildClient, MachineUpdate } from "./deuces-wild.ts";
export { CroupierError, type ErrorCode } from "./error.ts";
export type { HoldemClient, TableUpdate } from "./holdem.ts";
export { createGuest, listGames, type PlayerClient, type PlayerOptions, playerClient } from "./player.ts";
export { randomId } from "./random.ts";
export type { ChooseSeed } from "./seeding.ts";
export type * from "./shapes.ts";
export {
  type Adjustment,
  type ExportTerms,
  type ReportQuery,
  type StaffClient,
  staffClient,
  type TableTerms,
  type Transfer,
} from "./staff.ts";
