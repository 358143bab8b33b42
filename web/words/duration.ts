export function counted(language: string, count: number, unit: "second" | "minute" | "hour" | "day"): string {
  return count.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

/** A length of time in whole hours and minutes, or in seconds if it is shorter. */
export function duration(language: string, seconds: number): string {
  if (seconds < 60) return counted(language, Math.floor(seconds), "second");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return [hours > 0 && counted(language, hours, "hour"), minutes > 0 && counted(language, minutes, "minute")]
    .filter(Boolean)
    .join(" ");
}
