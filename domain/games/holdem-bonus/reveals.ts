/**
 * How a table's latest rounds with hidden seeds went, oldest first. It is stored with each of the table's commits, so a
 * round is one letter: `r` if every seed was revealed, `w` if one was withheld, and `W` if that was also reported.
 */
export type Reveals = string;

const ROUNDS_KEPT = 50;
const TOO_MANY_WITHHELD = 5;

export const withRound = (reveals: Reveals, seeds: "revealed" | "withheld"): Reveals =>
  `${reveals}${seeds === "revealed" ? "r" : "w"}`.slice(-ROUNDS_KEPT);

export const withReport = (reveals: Reveals): Reveals => `${reveals.slice(0, -1)}W`;

export const countWithheld = (reveals: Reveals): { rounds: number; cancelled: number } => ({
  rounds: reveals.length,
  cancelled: reveals.replaceAll("r", "").length,
});

/** A rate that stays high is reported again when the last report has dropped out of the rounds that are kept. */
export const needsReport = (reveals: Reveals): boolean =>
  countWithheld(reveals).cancelled >= TOO_MANY_WITHHELD && !reveals.includes("W");
