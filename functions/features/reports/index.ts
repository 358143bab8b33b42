export { readBreaches } from "./breaches.ts";
export { progressOf } from "./days.ts";
export { checkProjections } from "./projector/check.ts";
export { follower } from "./projector/follow.ts";
export { rebuild } from "./projector/rebuild.ts";
export { checkTimeZone, TimeZoneChanged } from "./time-zone.ts";
