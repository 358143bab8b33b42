import { hash } from "node:crypto";
import type { SettingValues } from "../../../domain/books/house.ts";
import type { Config, Settings } from "./config.ts";

/** Enough to show that a value has changed, and nothing of the value. */
const digestOf = (text: string): string => `sha256:${hash("sha256", text).slice(0, 16)}`;

const KEY = /(key|secret|token|password)s?$/i;
/** The addresses that the server calls. Their path or query is often a credential. */
const ENDPOINT = /^(platforms|webhooks)\..*url$/i;

function shown(path: string, text: string): string {
  if (KEY.test(path)) return digestOf(text);
  return ENDPOINT.test(path) ? `${new URL(text).origin} ${digestOf(text)}` : text;
}

function leavesOf(path: string, value: unknown): [string, SettingValues[string]][] {
  if (typeof value === "string") return [[path, shown(path, value)]];
  if (typeof value === "number" || typeof value === "boolean") return [[path, value]];
  if (Array.isArray(value)) return [[path, shown(path, JSON.stringify(value))]];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => leavesOf(`${path}.${name}`, inner));
}

/** Every setting by its path, as staff and webhooks may see it. The functions never get `aws` and `gamePackages`. */
export function settingValues({
  aws: _aws,
  gamePackages: _paths,
  ...settings
}: Settings & Partial<Config>): SettingValues {
  return Object.fromEntries(Object.entries(settings).flatMap(([name, value]) => leavesOf(name, value)));
}

/** The same for one platform, by the paths within its settings. */
export function platformValues(settings: object): SettingValues {
  const top = "platforms";
  return Object.fromEntries(leavesOf(top, settings).map(([path, value]) => [path.slice(top.length + 1), value]));
}
