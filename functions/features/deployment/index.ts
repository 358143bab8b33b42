export { type Fingerprint, faultOf, fingerprintOf, settingsText } from "./fingerprint.ts";
export { watchSystem } from "./heartbeat.ts";
export { listingOf, packagePrograms, stampBundle } from "./programs.ts";
export { checkSettings, recordSettings } from "./settings.ts";
