export { type LateCommand, readLateCommands } from "./late-commands.ts";
export { busyVenues, openRoundsAt } from "./open-rounds.ts";
export { type Address, play } from "./play.ts";
export { currentSwitches, recentSwitches } from "./switches.ts";
export { registerClosing, registeredTables, registerTable, TABLE_STATUSES, type TableList } from "./table-register.ts";
export {
  deadlineIn,
  loadRound,
  ownVenueNow,
  playedRound,
  type RoundSnapshot,
  roundHash,
  roundNow,
  venueNow,
  versionOfVenue,
  versionOfVenueNow,
} from "./venues.ts";
export { walletNow } from "./wallets.ts";
