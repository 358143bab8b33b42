export { readWakeups, type Wakeups } from "./check-venue.ts";
export { readMended } from "./mended.ts";
export { checkStream, type Reconciliation, reconcile } from "./reconcile.ts";
