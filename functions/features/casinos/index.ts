export { checkPlatformKnown, isOfPlatform, platformOf, refuseMissingPlatforms } from "./players.ts";
