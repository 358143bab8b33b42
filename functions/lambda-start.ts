import { setting } from "./core/environment.ts";
import { type Start, variableOf } from "./core/waking.ts";

/** Most runs start nothing, and so need not load Lambda's client. */
export const startOnLambda: Start = async (name, event) =>
  (await import("./store/invoke.ts")).invokeLater(setting(variableOf(name)), event);
