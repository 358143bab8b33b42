import * as z from "zod";
import { isPlayerId, MAX_PLAYER_ID } from "../../../domain/player-id.ts";
import { type Refusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { NO_SUCH_PLATFORM } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { protocolNamed } from "./protocols.ts";

export const byPlatform = z.object({ name: z.string() });
export const publicKeysAnswer = z.object({
  publicKey: z.string().meta({ description: "PEM" }),
  nextPublicKey: z.string().optional().meta({ description: "Published, and not yet in use" }),
});

export const isPlatform = (runtime: Runtime, name: string): boolean => Boolean(platformsOf(runtime).get(name));

/** For a casino's own id for a player, which becomes ours with the platform's name in front. */
export function checkUser(platform: string, user: string): Refusal | null {
  if (user !== "" && isPlayerId(`${platform}:${user}`)) return null;
  return refuseField("user", `must be 1 to ${MAX_PLAYER_ID - platform.length - 1} printable characters, without "/"`);
}

/** Why a platform has no key of ours, if it has none. */
export function checkSignsWithKeys(runtime: Runtime, name: string): Refusal | null {
  const platform = platformsOf(runtime).get(name);
  if (!platform) return NO_SUCH_PLATFORM;
  if (protocolNamed(platform.protocol).signature.madeWith === "keys") return null;
  return refuse("not-found", "This platform's protocol signs with a shared secret, and has no keys.");
}
