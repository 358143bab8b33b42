import { createHmac } from "node:crypto";
import type { StateMac } from "../../store/database.ts";
import { raiseAlarm } from "../alarms.ts";
import type { Runtime } from "../runtime.ts";

/** Half of the HMAC is plenty, and every long-lived stream's commit carries it. */
const MAC_BYTES = 16;

const keyFrom = (secret: string): Buffer => createHmac("sha256", secret).update("cached state").digest();

/** Takes the secret, or the way to fetch it when it is first needed. */
export function stateMac(secret: string | (() => Promise<string>), logger: Runtime["logger"]): StateMac {
  let key = typeof secret === "string" ? keyFrom(secret) : undefined;
  let fetching: Promise<string> | undefined;
  return {
    of: (text) => key && createHmac("sha256", key).update(text).digest().subarray(0, MAC_BYTES),
    async ready() {
      if (key || typeof secret === "string") return;
      fetching ??= secret().finally(() => {
        fetching = undefined;
      });
      key = keyFrom(await fetching);
    },
    onBroken: (stream, version) => raiseAlarm({ logger }, "SealBroken", { stream, version }),
  };
}
