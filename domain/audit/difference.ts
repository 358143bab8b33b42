export interface Difference {
  /** As `seats[0].payouts.ante`. */
  path: string;
  found: unknown;
  expected: unknown;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The first place at which two JSON values differ. */
export function firstDifference(found: unknown, expected: unknown, path = ""): Difference | null {
  if (!isObject(found) || !isObject(expected) || Array.isArray(found) !== Array.isArray(expected)) {
    return found === expected ? null : { path, found, expected };
  }
  const list = Array.isArray(found);
  for (const key of Object.keys({ ...expected, ...found })) {
    const place = list ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    const difference = firstDifference(found[key], expected[key], place);
    if (difference) return difference;
  }
  return null;
}

const MAX_QUOTED = 120;

function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
}

/** As `cards[2] is "9c", where the deck gives "9d"`, for the source `the deck gives`. */
export function tell({ path, found, expected }: Difference, source: string): string {
  return `${path || "it"} is ${quote(found)}, where ${source} ${quote(expected)}`;
}
