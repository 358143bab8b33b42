import database from "tzdata" with { type: "json" };

export const NOT_A_TIME_ZONE =
  "must be an IANA time zone, such as Europe/Malta, and not an offset or a short form like BST";

/** Intl alone would also take names of its own, among which BST means Dhaka. Like it, this ignores letter case. */
export function isTimeZone(timeZone: string): boolean {
  if (!Object.keys(database.zones).some((name) => name.toLowerCase() === timeZone.toLowerCase())) return false;
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}
