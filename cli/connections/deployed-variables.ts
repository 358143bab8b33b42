import { variablesSecretName } from "../../functions/core/config/aws.ts";
import { readSecret } from "../../functions/core/lambda-runtime.ts";
import { logStorageOf, type Runtime } from "../../functions/core/runtime.ts";
import { readLogHead } from "../../functions/features/log/index.ts";
import { misused } from "../exit.ts";

/** What a script that was written for 0.1.0 does not set. */
const NEWER = ["STATE_SECRET", "LOG_SECRET", "LOG_BUCKET", "ARCHIVE_BUCKET"];

const lacking = (): string[] => NEWER.filter((name) => !process.env[name]);
const needs = (why: string): Error =>
  misused(`--aws needs ${lacking().join(", ")}, as docs/operations.md says. ${why}`);

/** Fills in what the environment lacks from the stack's own list. Answers why not, if it cannot. */
async function lookUp({ forWriting }: { forWriting: boolean }): Promise<string | undefined> {
  if (lacking().length === 0) return undefined;
  const sealing = process.env.SEALING_SECRET?.split(":").at(-1);
  if (!sealing) return "Without SEALING_SECRET they cannot be looked up.";
  const name = variablesSecretName(sealing);
  let stack: Record<string, string>;
  try {
    stack = JSON.parse(await readSecret(name));
  } catch (error) {
    return `The secret ${name}, in which a stack of 0.2.0 or later lists them, cannot be read: ${(error as Error).message}`;
  }
  // A rehearsal on a copy of the tables must not add to the live log, from which nothing can be taken back.
  if (forWriting && ["EVENTS_TABLE", "STATE_TABLE"].some((table) => process.env[table] !== stack[table]))
    return "This command writes to the stack's log, so they are looked up only for the tables that the stack is using.";
  for (const variable of [...NEWER, "CONFIG_URL"]) process.env[variable] ||= stack[variable];
  return undefined;
}

export async function findVariablesToWrite(): Promise<void> {
  const whyNot = await lookUp({ forWriting: true });
  if (whyNot) throw needs(whyNot);
}

/** Answers a function that fits the runtime to what was found: a stack that still runs 0.1.0 has no log to read. */
export async function findVariablesToRead(): Promise<(runtime: Runtime) => Promise<Runtime>> {
  const whyNot = await lookUp({ forWriting: false });
  return async (runtime) => {
    if (!whyNot) return runtime;
    if (await readLogHead(runtime.db)) throw needs(whyNot);
    runtime.logger.warn(`Taking this for a stack of 0.1.0, which has no log and no seals. ${whyNot}`);
    const log = logStorageOf(runtime);
    return { ...runtime, log: { ...log, files: { ...log.files, get: async () => undefined } } };
  };
}
