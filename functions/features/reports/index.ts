export { readBreaches } from "./breaches.ts";
export { progressOf } from "./days.ts";
export { watchReturns } from "./monitor.ts";
export { checkProjections } from "./projector/check.ts";
export { checkClosing } from "./projector/closing.ts";
export { follower } from "./projector/follow.ts";
export { project } from "./projector/project.ts";
export { rebuild } from "./projector/rebuild.ts";
export { checkTimeZone, TimeZoneChanged } from "./time-zone.ts";
