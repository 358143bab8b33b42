import { readdirSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import { makeEvidence } from "../../domain/audit/evidence.ts";
import { traceRound } from "../../domain/audit/trace.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { savedJson, savedPath } from "./release.ts";

/** Files that release 0.1.0 served, named `<round>.<reader>.json`. */
const FOLDER = "evidence-0.1.0";
const NAMES = readdirSync(savedPath(FOLDER));

const failures = (file) => verifyEvidence(file).checks.flatMap(({ ok, name }) => (ok ? [] : name));

/** The same value with one more field in every object, at every depth. */
function grown(value) {
  if (Array.isArray(value)) return value.map(grown);
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(([name, inner]) => [name, grown(inner)]);
  return { ...Object.fromEntries(fields), addedLater: 1 };
}

function changeView(game, change) {
  const { view } = game;
  return vi.spyOn(game, "view").mockImplementation((...given) => change(view(...given)));
}

afterEach(() => vi.restoreAllMocks());

it("has both games, a shared table and voids, for staff and for players", () => {
  const kinds = NAMES.map((name) => {
    const { round, playerId } = savedJson(FOLDER, name);
    return `${round.rules ?? round.game} ${round.status} ${playerId === null ? "staff" : "player"}`;
  });
  const rounds = [
    "deuces-wild settled",
    "deuces-wild voided",
    "heads-up voided",
    "multiplayer settled",
    "multiplayer voided",
  ];
  expect(new Set(kinds)).toEqual(new Set(rounds.flatMap((round) => [`${round} staff`, `${round} player`])));
});

describe.each(NAMES)("%s", (name) => {
  const file = savedJson(FOLDER, name);
  const game = BUILT_IN_GAMES.of(file.roundId);

  function madeToday() {
    const record = savedJson(FOLDER, name.replace(/\..*/, ".staff.json"));
    const made = makeEvidence(game, record, traceRound(game, record.commits).round, file.playerId);
    // Version 2 is version 1 with a proof from the log.
    const { logProof: _none, ...rest } = JSON.parse(JSON.stringify(made));
    return { ...rest, version: 1 };
  }

  it("verifies, and is what today's code makes of the same commits, field for field", () => {
    expect(failures(file)).toEqual([]);
    expect(madeToday()).toEqual(file);
  });

  it("does both still when the round's view gains a field at every depth", () => {
    const view = changeView(game, grown);
    expect(failures(file)).toEqual([]);
    expect(view).toHaveBeenCalled();
    expect(madeToday()).toEqual(file);
  });

  it("fails when the view loses a field that the file has", () => {
    changeView(game, ({ endedAt: _lost, ...rest }) => rest);
    expect(failures(file)).toEqual(["summary"]);
  });
});
