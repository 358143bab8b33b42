import { type PlatformEvent, type PlatformState, platformAggregate } from "../../../domain/platform.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { NO_SUCH_PLATFORM } from "../../core/http/scope.ts";
import { decryptSecret, encryptSecret } from "../../core/keys/sealing.ts";
import { putEntry, refreshRegistry, renewMark } from "../../core/registry.ts";
import type { Runtime } from "../../core/runtime.ts";
import { sourceOf } from "../../core/settings.ts";
import { secretBinding } from "../wallets/index.ts";
import { type PlatformAnswer, platformAnswerOf } from "./view.ts";

type Decide = (state: PlatformState, unit: UnitOfWork) => Promise<PlatformEvent[] | Refusal>;

/** Commits a change to a platform together with its entry in the registry. In this process it holds at once. */
export async function changePlatform(
  runtime: Runtime,
  sender: Sender,
  name: string,
  decide: Decide,
): Promise<PlatformAnswer | Refusal> {
  const answer = await execute<null, PlatformAnswer>(runtime, {
    ...sender,
    async plan(unit) {
      const stream = await unit.load(platformAggregate, name);
      const events = await decide(stream.state, unit);
      if (isRefusal(events)) return events;
      stream.append(events);
      if (events.length > 0) unit.also(putEntry(runtime.db, name, stream.state), renewMark(runtime));
      return null;
    },
    answer: async (read) => platformAnswerOf(runtime, name, (await read(platformAggregate, name)).state),
  });
  // The change stands even if this fails, and the next request then reads the registry.
  await refreshRegistry(runtime, 0).catch(() => {});
  return answer;
}

export const exists = ({ config }: Runtime, name: string, { settings }: PlatformState): boolean =>
  settings !== null || sourceOf(config, name) === "config";

export function setSuspended(
  runtime: Runtime,
  sender: Sender,
  name: string,
  { suspended, reason }: { suspended: boolean; reason: string },
): Promise<PlatformAnswer | Refusal> {
  return changePlatform(runtime, sender, name, async (state) => {
    if (!exists(runtime, name, state)) return NO_SUCH_PLATFORM;
    if (state.suspended === suspended) return [];
    return [{ type: suspended ? "platform-suspended" : "platform-resumed", private: { reason } }];
  });
}

export function setSecret(
  runtime: Runtime,
  sender: Sender,
  name: string,
  { secret, reason }: { secret: string; reason: string },
): Promise<PlatformAnswer | Refusal> {
  return changePlatform(runtime, sender, name, async (state, unit) => {
    if (!exists(runtime, name, state)) return NO_SUCH_PLATFORM;
    const [keys, binding] = [await runtime.sealingKeys(), secretBinding(name)];
    // Sent twice, it would push out the one that the casino may still be signing with.
    if (state.secret && decryptSecret(keys, binding, state.secret.sealed).toString() === secret) return [];
    const sealed = encryptSecret(keys, unit.now(), runtime.randomBytes, binding, Buffer.from(secret));
    return [{ type: "platform-secret-set", private: { reason, sealed } }];
  });
}
