// A round is verified under its own version of the rules for ever. So the house keeps a sample of each version of a
// package's game that it has offered, and a config whose packages no longer bear them out does not come into use.
import type { House, HouseEvent, OfferedVersion } from "../../../domain/books/house.ts";
import { type AnyRules, type GameDefinition, rulesOf, theoryOf } from "../../../domain/packaged/rules.ts";
import { sampleOf } from "../../../domain/packaged/trial.ts";
import { BadConfig } from "../../core/config/config.ts";
import type { Runtime } from "../../core/runtime.ts";
import { busyVenues, openRoundsAt } from "../play/index.ts";

/** Mending a fault changes no recorded round, since a command that meets one writes nothing. */
function isUnchanged(rules: AnyRules, stored: OfferedVersion): boolean {
  const [sample, theory] = [sampleOf(rules), theoryOf(rules)];
  return (
    stored.sample.every((part, place) => part === "" || part === sample[place]) &&
    Object.entries(theory).every(([name, figure]) => stored.theory[name as keyof typeof theory] === figure)
  );
}

function checkVersions(definition: GameDefinition, stored: readonly OfferedVersion[]): void {
  const { id, package: name = id } = definition.rules;
  for (const version of stored) {
    const rules = rulesOf(definition, version.rulesVersion);
    if (rules && isUnchanged(rules, version)) continue;
    const which = `version ${version.rulesVersion} of the game ${id}`;
    const fault = rules
      ? `${which} no longer has the play or the figures that it was offered with. Give the new rules a new version, and keep the old ones under \`earlier\``
      : `${which} has been offered, and the package lacks it. Keep it under \`earlier\``;
    throw new BadConfig(
      `gamePackages: in ${name}, ${fault}. While you develop a game, start with a new data folder instead.`,
    );
  }
}

async function refuseOpenRounds(runtime: Runtime, id: string): Promise<void> {
  const [open] = await openRoundsAt(runtime, await busyVenues(runtime, id));
  if (!open) return;
  const needed = runtime.games.byId(id).missingRules?.(open.state);
  throw new BadConfig(
    `gamePackages: the open round ${open.state.id} needs ${needed}. Put it back, disable the game, and take it out once its rounds have ended or been voided.`,
  );
}

function offering(rules: AnyRules, house: House): HouseEvent[] {
  const { id: game, name, version: rulesVersion } = rules;
  const known = house.games[game];
  const stored = known?.versions.find((each) => each.rulesVersion === rulesVersion);
  const sample = stored && !stored.sample.includes("") ? stored.sample : sampleOf(rules);
  if (known?.offered === rulesVersion && known.name === name && stored?.sample.join() === sample.join()) return [];
  const before = known?.offered ?? null;
  return [{ type: "game-offered", game, name, before, rulesVersion, theory: theoryOf(rules), sample }];
}

/** What the house must record of the config's packages. Throws `BadConfig` if they cannot come into use. */
export async function noteGames(runtime: Runtime, house: House): Promise<HouseEvent[]> {
  const packages = runtime.games.all.flatMap(({ definition }) => definition ?? []);
  for (const definition of packages) checkVersions(definition, house.games[definition.rules.id]?.versions ?? []);
  const removed = Object.entries(house.games).filter(([id]) => !runtime.games.ids.includes(id));
  for (const [id] of removed) await refuseOpenRounds(runtime, id);
  return [
    ...packages.flatMap(({ rules }) => offering(rules, house)),
    ...removed.flatMap(([game, { offered }]): HouseEvent[] =>
      offered === null ? [] : [{ type: "game-withdrawn", game, before: offered }],
    ),
  ];
}
