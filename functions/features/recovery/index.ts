export { afterRestore, type RestoreOptions } from "./after-restore.ts";
export { forgetProgress } from "./progress.ts";
