export { progressOf } from "./days.ts";
export { follower } from "./projector/follow.ts";
export { rebuild } from "./projector/rebuild.ts";
export { checkTimeZone, TimeZoneChanged } from "./time-zone.ts";
