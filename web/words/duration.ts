import type { Language } from "./speech.ts";

/** A length of time in whole hours and minutes, or in seconds if it is shorter. */
export function duration(language: Language, seconds: number): string {
  const unit = (name: string, count: number): string =>
    count.toLocaleString(language, { style: "unit", unit: name, unitDisplay: "long" });
  if (seconds < 60) return unit("second", Math.floor(seconds));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return [hours > 0 && unit("hour", hours), minutes > 0 && unit("minute", minutes)].filter(Boolean).join(" ");
}
