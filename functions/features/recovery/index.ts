export { afterRestore, type RestoreOptions, type RestoreReport } from "./after-restore.ts";
export { forgetProgress } from "./progress.ts";
