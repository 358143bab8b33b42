export interface Difference {
  /** As `seats[0].payouts.ante`. */
  path: string;
  found: unknown;
  expected: unknown;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The path is built only once a difference is found, since most values have none. Each key begins with `.` or `[`. */
function differenceIn(found: unknown, expected: unknown): Difference | null {
  if (!isObject(found) || !isObject(expected) || Array.isArray(found) !== Array.isArray(expected)) {
    return found === expected ? null : { path: "", found, expected };
  }
  const extra = Object.keys(found).filter((key) => !Object.hasOwn(expected, key));
  for (const key of [...Object.keys(expected), ...extra]) {
    const inner = differenceIn(found[key], expected[key]);
    if (inner) return { ...inner, path: (Array.isArray(found) ? `[${key}]` : `.${key}`) + inner.path };
  }
  return null;
}

/** The first place at which two JSON values differ. */
export function firstDifference(found: unknown, expected: unknown, path = ""): Difference | null {
  const difference = differenceIn(found, expected);
  return difference && { ...difference, path: path ? path + difference.path : difference.path.replace(/^\./, "") };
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
