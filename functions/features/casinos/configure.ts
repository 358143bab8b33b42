import { HOUSE_ID, type House, houseAggregate, type SettingValues } from "../../../domain/books/house.ts";
import { isStandard } from "../../../domain/money.ts";
import type { PlatformEvent } from "../../../domain/platform.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { Sender } from "../../core/commands/execute.ts";
import { decimalsOf, playerSettings } from "../../core/config/overlay.ts";
import { addressesOf } from "../../core/config/platforms.ts";
import { checkPlatform, checkStakes, type Problem } from "../../core/config/problems.ts";
import { platformValues } from "../../core/config/setting-values.ts";
import { newScales } from "../../core/currencies.ts";
import { scalesOn } from "../../core/kept-scales.ts";
import { PrivateAddress, publicAddresses } from "../../core/public-network.ts";
import type { Runtime } from "../../core/runtime.ts";
import { type PlatformSettings, sourceOf } from "../../core/settings.ts";
import { PROTOCOLS } from "../wallets/index.ts";
import { changePlatform } from "./change.ts";
import { hasPlayers } from "./players.ts";
import type { PlatformAnswer } from "./view.ts";

const MOST_PROBLEMS = 20;

const SET_IN_CONFIG = refuse("set-in-config", "The config file names this platform. Change it there.");

function refuseSettings(problems: readonly Problem[]): Refusal {
  const errors = problems
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => ({ path: path ? `settings.${path}` : "settings", message }));
  return refuse("invalid-request", errors.map(({ path, message }) => `${path}: ${message}`).join("; "), { errors });
}

/** A name that does not resolve yet is let through, since each call checks again. */
async function privateAddresses({ resolveHost }: Runtime, settings: PlatformSettings): Promise<Problem[]> {
  if (!resolveHost) return [];
  const problems = addressesOf(settings).map(async ([path, url]): Promise<Problem[]> => {
    if (new URL(url).protocol !== "https:") return [{ path, message: "must be an https:// URL" }];
    const failure: unknown = await publicAddresses(resolveHost, new URL(url)).catch((error) => error);
    return failure instanceof PrivateAddress ? [{ path, message: `must be public, and ${failure.message}` }] : [];
  });
  return (await Promise.all(problems)).flat();
}

export function checkedSettings(
  { games, config }: Runtime,
  house: House,
  input: unknown,
): PlatformSettings | Problem[] {
  const settings = checkPlatform({ games, protocols: PROTOCOLS }, config, input, house.decimals);
  if (Array.isArray(settings)) return settings;
  const problems = checkStakes(playerSettings(config, settings, scalesOn(house)));
  return problems.length > 0 ? problems : settings;
}

type Difference = Pick<Extract<PlatformEvent, { type: "platform-configured" }>, "before" | "after">;

function difference(before: SettingValues | null, after: SettingValues): Difference {
  if (!before) return { before, after };
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const changed = (values: SettingValues): Difference["after"] =>
    Object.fromEntries(paths.map((path) => [path, values[path] ?? null]));
  return { before: changed(before), after: changed(after) };
}

interface Terms {
  settings: unknown;
  reason: string;
  version?: number | undefined;
}

/** Makes a platform, or replaces its settings whole. */
export function configure(
  runtime: Runtime,
  sender: Sender,
  name: string,
  { settings: input, reason, version }: Terms,
): Promise<PlatformAnswer | Refusal> {
  return changePlatform(runtime, sender, name, async (state, unit) => {
    if (sourceOf(runtime.config, name) === "config") return SET_IN_CONFIG;
    if (version !== undefined && version !== state.version) {
      const detail = `The settings are at version ${state.version}. Read them, and make your change again.`;
      return refuse("settings-changed", detail, { version: state.version });
    }
    const house = await unit.load(houseAggregate, HOUSE_ID);
    const settings = checkedSettings(runtime, house.state, input);
    if (Array.isArray(settings)) return refuseSettings(settings);
    const unreachable = await privateAddresses(runtime, settings);
    if (unreachable.length > 0) return refuseSettings(unreachable);

    const old: PlatformSettings | null = JSON.parse(state.settings ?? "null");
    if (old && old.protocol !== settings.protocol && (await hasPlayers(runtime.db, house.state, name)))
      return refuseSettings([
        { path: "protocol", message: `must stay ${old.protocol}, since the platform has players` },
      ]);
    const text = JSON.stringify(settings);
    if (text === state.settings) return [];

    // A currency that an earlier release offered is taken to be in use.
    const scaled = await newScales(house.state, Object.keys(settings.currencies ?? {}), async () => true);
    const added = Object.entries(decimalsOf(settings.currencies)).filter(
      ([code]) => !isStandard(code) && !Object.hasOwn(house.state.decimals, code),
    );
    house.append(added.map(([currency, decimals]) => ({ type: "currency-added", currency, decimals })));
    house.append(scaled);
    const changed = difference(old && platformValues(old), platformValues(settings));
    return [{ type: "platform-configured", ...changed, private: { reason, settings: text } }];
  });
}
