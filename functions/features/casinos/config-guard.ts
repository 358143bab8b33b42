import type { House } from "../../../domain/books/house.ts";
import { BadConfig } from "../../core/config/config.ts";
import { refreshRegistry, registryOf } from "../../core/registry.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf, sourceOf } from "../../core/settings.ts";
import { checkedSettings } from "./configure.ts";
import { hasPlayers } from "./players.ts";

/** By platform, the protocol that it had until this config. One that an earlier config dropped has null. */
function protocolsOnRecord(runtime: Runtime, house: House): Map<string, unknown> {
  const protocols = new Map<string, unknown>();
  for (const [name, { settings }] of registryOf(runtime)) if (settings) protocols.set(name, settings.protocol);
  for (const [path, protocol] of Object.entries(house.settings)) {
    const name = /^platforms\.([^.]+)\.protocol$/.exec(path)?.[1];
    if (name !== undefined) protocols.set(name, protocol ?? protocols.get(name) ?? null);
  }
  return protocols;
}

function faultOf(runtime: Runtime, name: string, protocol: unknown): string | null {
  const settings = platformsOf(runtime).get(name);
  // Its name is part of its players' ids, so under another name they would be new players with a clean record.
  if (settings === undefined) {
    return (
      `The platform "${name}" has players, and the config lacks it. Put it back under that name: its players' exclusions ` +
      `and limits, and what it is owed, do not follow it to another. If the casino has left for good, retire it ` +
      `with "retiredPlatforms": ["${name}"].`
    );
  }
  if (settings === null || protocol === null || settings.protocol === protocol) return null;
  return `platforms.${name}.protocol: must stay ${protocol}, since the platform has players`;
}

/** Throws `BadConfig` if the config would strand a platform's players, or does not fit one that was made through the API. */
export async function checkPlatformsFit(runtime: Runtime, house: House): Promise<void> {
  await refreshRegistry(runtime, 0);
  for (const [name, protocol] of protocolsOnRecord(runtime, house)) {
    const fault = faultOf(runtime, name, protocol);
    if (fault && (await hasPlayers(runtime.db, house, name))) throw new BadConfig(fault);
  }
  for (const [name, settings] of platformsOf(runtime)) {
    const checked = sourceOf(runtime.config, name) === "api" && checkedSettings(runtime, house, settings);
    if (!Array.isArray(checked)) continue;
    const problems = checked.map(({ path, message }) => `${path}: ${message}`).join("; ");
    throw new BadConfig(
      `The platform "${name}", made through the API, does not fit this config. Change it first. ${problems}`,
    );
  }
}
