export { checkPlatformsFit } from "./config-guard.ts";
export { platformAsked, scopeAsked } from "./filter.ts";
export { checkPlatformKnown, isOfPlatform, platformOf, playersInScope } from "./players.ts";
export { checkWallet } from "./wallet-check/check-wallet.ts";
export { type TestPlayer, testWallet } from "./wallet-check/test-wallet.ts";
