import type { Feature } from "../../core/feature.ts";

export const archive: Feature = {
  integrity: async () => (await import("./integrity.ts")).integrity,
};
