/** Exact figures as scripts/figures.mjs stores them. Those that several cases share are stored once. */
type Stored<Figures> = readonly { cases: readonly string[]; figures: Figures }[];

export function storedFigures<Figures>(stored: Stored<Figures>, name: string): Figures {
  const entry = stored.find(({ cases }) => cases.includes(name));
  if (entry) return entry.figures;
  throw new RangeError(`No figures are stored for "${name}". A new version needs: node scripts/figures.mjs`);
}
