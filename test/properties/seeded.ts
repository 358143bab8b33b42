import fc from "fast-check";

/** The same cases on every run, unless `PROPERTY_SEED` and `PROPERTY_SCALE` ask for others or for more. */
export function holds(runs, ...arbitrariesAndCheck) {
  const { PROPERTY_SEED = 1, PROPERTY_SCALE = 1 } = process.env;
  fc.assert(fc.property(...arbitrariesAndCheck), {
    seed: Number(PROPERTY_SEED),
    numRuns: runs * Number(PROPERTY_SCALE),
  });
}
