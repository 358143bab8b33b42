/** Several times what the longest round or export needs. */
const MAX_VALUES = 100_000;
const MAX_MEMBERS = 5000;
const MAX_DEPTH = 16;

const HALF_A_PAIR = /\p{Cs}/u;

/**
 * Why parsed JSON cannot be checked, if it cannot. This comes before a schema, which would list every fault of
 * every member, and before canonical JSON, which has no form for an infinite number or half a surrogate pair.
 */
export function beyondLimits(json: unknown): string | null {
  let values = 0;
  function faultIn(value: unknown, path: string[]): string | null {
    const here = (fault: string): string => `${path.join(".").slice(0, 80) || "the file"}: ${fault}`;
    if (++values > MAX_VALUES) return `the file: must hold at most ${MAX_VALUES} values`;
    if (typeof value === "number" && !Number.isFinite(value)) return here("is too large a number");
    if (typeof value === "string" && HALF_A_PAIR.test(value)) return here("holds half a surrogate pair");
    if (typeof value !== "object" || value === null) return null;
    if (path.length === MAX_DEPTH) return here(`is nested more than ${MAX_DEPTH} deep`);
    const size = Array.isArray(value) ? value.length : Object.keys(value).length;
    if (size > MAX_MEMBERS) return here(`must have at most ${MAX_MEMBERS} members`);
    for (const [name, member] of Object.entries(value)) {
      const fault = HALF_A_PAIR.test(name)
        ? here("has a name with half a surrogate pair")
        : faultIn(member, [...path, name]);
      if (fault) return fault;
    }
    return null;
  }
  return faultIn(json, []);
}
