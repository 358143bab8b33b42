import * as z from "zod";
import { refuse } from "../../../domain/refusal.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";

export const NO_SUCH_PLATFORM = refuse("not-found", "There is no such platform.");

export const byPlatform = z.object({ name: z.string() });
export const publicKeysAnswer = z.object({
  publicKey: z.string().meta({ description: "PEM" }),
  nextPublicKey: z.string().optional().meta({ description: "Published, and not yet in use" }),
});

export const isPlatform = (runtime: Runtime, name: string): boolean => Boolean(platformsOf(runtime).get(name));
