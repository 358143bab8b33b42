import * as z from "zod";
import type { GameEntry } from "../games/entry.ts";
import { present } from "../invariant.ts";
import type { Currency } from "../money.ts";
import { onFirstUse, type Parsed } from "../on-first-use.ts";
import type { Fields } from "./fields.ts";
import { NO_ADVICE, type PackageGame, type PackageSettings, packageGame, stakesIn } from "./game.ts";
import { narrate } from "./narrate.ts";
import type { PackageRound, RoundEvent } from "./round.ts";
import type { AnyRules, GameDefinition } from "./rules.ts";
import { type PackageRoundView, packageRoundView, stakesView, viewStakes } from "./view.ts";

const noSettings = onFirstUse(() => z.object({}));

const catalogueEntry = onFirstUse(() => {
  const fields = z.record(z.string(), z.unknown()).meta({
    description: "By name: a list of values, a range `{min, max}`, or `{min, max, of}` for so many values of a list",
  }) as z.ZodType as z.ZodType<Fields>;
  return z.object({
    name: z.string(),
    description: z.string(),
    rulesVersion: z.string(),
    return: z.number(),
    maxPayout: z.number().meta({ description: "In opening stakes" }),
    maxStaked: z.int().meta({ description: "In opening stakes" }),
    ...stakesView(),
    bet: fields,
    actions: z.array(z.object({ action: z.string(), label: z.string(), fields })),
  });
});
export type PackageListing = { game: string; enabled: boolean } & Parsed<typeof catalogueEntry>;

const describe = (rules: AnyRules, settings: PackageSettings, currency: Currency): Parsed<typeof catalogueEntry> => ({
  name: rules.name,
  description: rules.description ?? "",
  rulesVersion: rules.version,
  return: rules.return,
  maxPayout: rules.maxPayout,
  maxStaked: rules.maxStaked ?? 1,
  ...viewStakes(stakesIn(rules, settings, currency)),
  bet: rules.bet ?? {},
  actions: Object.entries(rules.actions ?? {}).map(([action, { label = action, fields = {} }]) => ({
    action,
    label,
    fields,
  })),
});

type PackageEntry = PackageGame & GameEntry<PackageSettings, PackageRoundView, RoundEvent, PackageRound>;

/** With no `definition`, it stands in for a game whose package is not at hand. */
export function packageEntry(id: string, definition?: GameDefinition): PackageEntry {
  const pascalId = id.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  const roundView = onFirstUse(() =>
    packageRoundView()
      .extend({ game: z.literal(id) })
      .meta({ id: `${pascalId}GameRound` }),
  );
  const rules = definition?.rules;
  return {
    ...packageGame(id, definition),
    definition,
    name: rules?.name ?? id,
    settings: noSettings(),
    catalogue: {
      schema: catalogueEntry(),
      describe: (settings, currency) => describe(present(rules, `the game ${id}`), settings, currency),
      clocks: [],
    },
    theory: ({ theory }) => present(theory, "the figures that its rounds record"),
    offers: () => (rules ? [{ rulesVersion: rules.version, return: rules.return }] : []),
    advise: () => NO_ADVICE,
    get roundView() {
      return roundView();
    },
    // What the player saw is in the commits.
    evidenceFields: [{ "": "stake turn staked paid" }],
    seatsOf: ({ staked, paid }) => [{ seat: 1, staked, paid, cards: null }],
    narrate,
  };
}
