export { checkPlatformKnown, isOfPlatform, platformOf, refuseMissingPlatforms } from "./players.ts";
export { checkWallet } from "./wallet-check/check-wallet.ts";
export { type TestPlayer, testWallet } from "./wallet-check/test-wallet.ts";
