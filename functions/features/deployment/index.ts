export { type Fingerprint, faultOf, fingerprintOf, settingsText } from "./fingerprint.ts";
export { listingOf, packagePrograms, stampBundle } from "./programs.ts";
export { checkSettings } from "./settings.ts";
