// `reconcile` and `after-restore` with every feature's checks and repairs, as the commands run them.
import * as audit from "../../functions/features/audit/reconcile.ts";
import * as recovery from "../../functions/features/recovery/after-restore.ts";
import { loadIntegrity } from "../../functions/system.ts";

const features = await loadIntegrity();

export const reconcile = (runtime, ...rest) => audit.reconcile(runtime, features, ...rest);
export const reconcileEvents = (store) => audit.reconcileEvents(store, features);
export const afterRestore = (runtime, options?) => recovery.afterRestore(runtime, features, options);
