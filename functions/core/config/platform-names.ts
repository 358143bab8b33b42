import type { Settings } from "./config.ts";

/** Every platform that may have players or be owed money, whether it is connected or retired. */
export const platformNames = ({ platforms, retiredPlatforms }: Settings): string[] => [
  ...new Set([...Object.keys(platforms), ...retiredPlatforms]),
];
