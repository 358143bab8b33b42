export { refuseMissingPlatforms } from "./missing-platforms.ts";
export { checkPlatformKnown, isOfPlatform, platformOf } from "./players.ts";
