import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { aggregatesOf } from "../../domain/audit/aggregates.ts";
import { parseConfig, systemOf } from "../../functions/setup.ts";
import { startBackend } from "../support/backend.ts";
import { reconcile } from "../support/integrity.ts";
import { keepsTheBooks } from "./books.ts";
import { DRIVERS, highCardPackage } from "./drivers.ts";
import { wellPlatform } from "./platform.ts";
import { DEPOSIT, playing } from "./playing.ts";
import { provesItsRounds } from "./proof.ts";
import { obeysTheHouse } from "./protection.ts";
import { endsItsRounds } from "./rounds.ts";

const withPackage = highCardPackage("ties-lose");
const system = systemOf(parseConfig(withPackage));
const GAMES = system.games.all;

it("has a driver for every game", () => {
  expect(Object.keys(DRIVERS).toSorted()).toEqual(system.games.ids.toSorted());
});

it("has no two games that share a kind of stream, a setting or the start of an id", () => {
  const kinds = aggregatesOf(system.games).map(({ kind }) => kind);
  const settings = GAMES.flatMap(({ settings }) => Object.keys(settings.shape));
  for (const names of [kinds, settings]) expect(names).toEqual([...new Set(names)]);
  const prefixes = GAMES.flatMap(({ venuePrefixes }) => venuePrefixes);
  for (const prefix of prefixes) expect(prefixes.filter((other) => other.startsWith(prefix))).toEqual([prefix]);
});

describe.each(system.served.map((served) => [served.rules.id, served]))("%s", (id, { rules: game, player }) => {
  const driver = DRIVERS[id];
  const platform = wellPlatform("acme", system.games);
  const config = { ...platform.config, ...withPackage, sessionSeconds: 30 * 86_400, abandonSeconds: 3600 };
  /** Filled in before the first test. */
  const casino = {};

  beforeAll(async () => {
    const backend = await startBackend({ config, sockets: false, overrides: platform.overrides });
    Object.assign(casino, backend, {
      player: () => backend.player({ balance: DEPOSIT }),
      /** A second server on the same tables, with these settings changed. */
      with: (changes) => backend.another({ ...config, ...changes }),
    });
  });
  afterAll(() => casino.stop());

  const subject = { game, driver, casino, ...playing(game, driver) };
  describe("rounds", () => endsItsRounds(subject));
  describe("protection", () => obeysTheHouse(subject));
  describe("from a casino's own wallet", () => {
    const launching = (backend) => ({ player: () => platform.launch(backend, id, DEPOSIT) });
    const theirs = { with: async (changes) => launching(await casino.with(changes)) };
    beforeAll(() => void Object.assign(theirs, { ...casino, ...launching(casino), with: theirs.with }));
    afterEach(() => expect(platform.faults.splice(0)).toEqual([]));
    endsItsRounds({ ...subject, casino: theirs });
    obeysTheHouse({ ...subject, casino: theirs });
  });
  describe("replay and evidence", () => provesItsRounds(subject));
  describe("books", () => keepsTheBooks(subject));

  it("is in the catalogue, under the pay table that the config chooses", async () => {
    const entryAt = async ({ anyone }) => (await anyone.get("/games")).games.find((entry) => entry.game === id);
    expect(await entryAt(casino)).toMatchObject({ enabled: true, ...driver.usual.catalogue });
    expect(await entryAt(await casino.with(driver.other.config))).toMatchObject(driver.other.catalogue);
    if (!game.payTable) return;
    expect(() => parseConfig({ [game.payTable.setting]: "no such table" })).toThrow(`${game.payTable.setting}: `);
  });

  it("is in the OpenAPI document", async () => {
    const { paths, components } = await casino.anyone.get("/openapi.json");
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(player.map(({ path }) => path)));
    expect(components.schemas[game.roundView.meta().id].properties.game).toEqual({ type: "string", enum: [id] });
  });

  it("reconciles after all of that, and has logged no error", async () => {
    await subject.deal(await casino.player());
    await casino.jobs.projector();
    const { differences, rounds } = await reconcile(casino.runtime);
    expect(differences).toEqual([]);
    expect(rounds).toBeGreaterThan(0);
    expect(casino.logs.filter(({ level }) => level === "error")).toEqual([]);
  });
});
