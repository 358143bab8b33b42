import type { Runtime } from "../../../core/runtime.ts";
import { endpointNames, openWebhook } from "./endpoints.ts";

/** An endpoint gets items from the moment that it is opened, so a platform's new ones cannot wait for the job. */
export function openPlatformWebhooks(runtime: Runtime, platform: string): Promise<unknown> {
  const own = endpointNames(runtime).filter((name) => name.startsWith(`${platform}:`));
  return Promise.all(own.map((name) => openWebhook(runtime, name)));
}
