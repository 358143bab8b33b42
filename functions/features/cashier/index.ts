export { accountCommits, MAX_COMMITS_PER_PAGE } from "./ledger.ts";
export { type PlayerOverview, viewPlayer } from "./player.ts";
export { launchUrl, openGuest } from "./sessions.ts";
export { checkPlayerId } from "./similar-ids.ts";
export { checkTransferWallet } from "./wallets.ts";
