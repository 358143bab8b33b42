import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { playerClient } from "../../client/index.ts";
import { dayOf } from "../../domain/calendar.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { settingsText } from "../../functions/features/deployment/fingerprint.ts";
import { deployedForm, packagesOf, parseConfig, parseDeployedConfig, readConfig } from "../../functions/setup.ts";
import { daily, expectEquation, exported } from "../books/reading.ts";
import { wellPlatform } from "../conformance/platform.ts";
import { failed, reason } from "../conformance/playing.ts";
import { startBackend } from "../support/backend.ts";
import { key, verdict } from "../support/callers.ts";
import { afterRestore, reconcile } from "../support/integrity.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { boxes, dice, gameFolder } from "./writing.ts";

const { folder, write } = gameFolder();
const [DICE, BOXES] = [write(dice()), write(boxes())];
const ROLL = ["/games/dice/bet", { stake: 100, guess: 3 }];
const betOnBoxes = async (player) => (await player.post("/games/three-boxes/bet", { stake: 100 })).round;
const actionOf = ({ id }, action) => `/games/three-boxes/rounds/${id}/${action}`;

describe("a config", () => {
  it("finds a package from its own folder, by a path or by its name, and has the same digest anywhere", () => {
    const installed = join(folder, "node_modules/@studio/dice");
    mkdirSync(installed, { recursive: true });
    writeFileSync(join(installed, "package.json"), '{"name": "@studio/dice", "exports": "./rules.ts"}');
    renameSync(write(dice()), join(installed, "rules.ts"));
    for (const specifier of ["@studio/dice", "./node_modules/@studio/dice"]) {
      writeFileSync(join(folder, "config.json"), JSON.stringify({ gamePackages: [specifier] }));
      const config = readConfig(join(folder, "config.json"));
      expect(packagesOf(config)).toMatchObject([{ definition: { rules: { id: "dice", package: "@studio/dice" } } }]);
      expect(settingsText(config)).not.toContain(folder);
    }
  });

  const stakes = (id, min, max) => ({
    gamePackages: [BOXES],
    currencies: { EUR: { gameStakes: { [id]: { min, max } } } },
  });
  it("can be read back from a deployment without its packages", () => {
    const text = JSON.stringify(
      deployedForm(parseConfig({ ...stakes("three-boxes", 10, 20), games: ["three-boxes"] })),
    );
    const { games, config } = parseDeployedConfig(JSON.parse(text));
    expect([games.ids.at(-1), config.games, text.includes(folder)]).toEqual(["three-boxes", ["three-boxes"], false]);
  });

  it.each([
    [{ gamePackages: ["./nowhere"] }, "Cannot load the game ./nowhere: there is no such package"],
    [{ gamePackages: "./dice" }, "gamePackages: "],
    [{ gamePackages: [write("{}")] }, "its default export must be made with defineGame"],
    [{ gamePackages: [write("{ oops")] }, /game-\d+\.ts:2: /],
    [{ gamePackages: [DICE, write(dice())] }, "two games have the id dice"],
    [{ gamePackages: [write(dice('id: "deuces-wild"'))] }, "two games have the id deuces-wild"],
    [{ gamePackages: [write(dice("return: 1.2"))] }, "gamePackages: dice returns 120.00%"],
    [stakes("dice", 10, 20), "currencies.EUR.gameStakes.dice: is no game of gamePackages"],
    [stakes("three-boxes", 5, 20), "multiples of 10"],
  ])("is refused for a package's fault, case %#", (config, fault) => {
    expect(() => parseConfig(config)).toThrow(fault);
  });
});

describe("on a server", () => {
  const platform = wellPlatform();
  const faulty = [
    write(dice('id: "throws", start() { throw new Error("oops"); }')),
    write(boxes('id: "pays-half", payout: ({ opened }) => (opened < 0 ? null : 0.5)')),
  ];
  const currencies = { SEK: {}, USD: { gameStakes: { dice: { min: 500, max: 600 } } } };
  const config = { ...platform.config, currencies, gamePackages: [DICE, BOXES, ...faulty], abandonSeconds: 60 };
  let backend;
  beforeAll(async () => {
    backend = await startBackend({ config, overrides: platform.overrides });
  });
  afterAll(() => backend.stop());

  it("commits to even the first seed, and pays a game of one step once, from either kind of wallet", async () => {
    for (const player of [await backend.player(), await platform.launch(backend, "dice", 100_000)]) {
      const { table, round: none } = await player.get("/games/dice/table");
      const sent = [ROLL[0], { ...ROLL[1], commitment: table.nextCommitment, clientSeed: "mine" }, key()];
      const { round } = await player.post(...sent);
      const paid = round.view.roll === 3 ? 500 : 0;
      expect([none, round]).toMatchObject([null, { status: "settled", actions: [], staked: 100, paid }]);
      expect(round.fairness).toMatchObject({ commitment: table.nextCommitment, clientSeeds: ["mine"] });
      expect((await player.post(...sent)).round).toEqual(round);
      expect(verdict(await player.tryPost(sent[0], sent[1]))).toBe("409 commitment-changed");
      expect(await player.funds()).toEqual({ balance: 99_900 + paid, meter: 0, inPlay: 0 });

      const evidence = await player.get(`/rounds/${round.id}/evidence`);
      const { definition } = packagesOf({ gamePackages: [DICE] })[0];
      expect(failed(verifyEvidence(evidence, round.hash, [definition]))).toEqual([]);
      expect(failed(verifyEvidence(evidence, round.hash))).toEqual(["package"]);
    }
    expect(platform.faults).toEqual([]);
  });

  it("refuses stakes and fields that the game or the currency does not allow", async () => {
    const [player, american] = [await backend.player(), await backend.player({ currency: "USD" })];
    const answers = await Promise.all([
      player.tryPost(ROLL[0], { stake: 100, guess: 7 }),
      player.tryPost(ROLL[0], { stake: 100 }),
      player.tryPost(ROLL[0], { stake: 9, guess: 1 }),
      player.tryPost("/games/three-boxes/bet", { stake: 105 }),
      american.tryPost(...ROLL),
    ]);
    expect(answers.map(({ status, body }) => `${status} ${body.errors[0].path}`)).toEqual([
      "400 guess",
      "400 guess",
      "400 stake",
      "400 stake",
      "400 stake",
    ]);
  });

  it("describes an action's own fields in the OpenAPI document", async () => {
    const { paths, components } = await backend.anyone.get("/openapi.json");
    const { requestBody } = paths["/v1/games/three-boxes/rounds/{roundId}/open"].post;
    const body = components.schemas[requestBody.content["application/json"].schema.$ref.split("/").at(-1)];
    expect(body).toMatchObject({ required: ["box"], properties: { box: { type: "integer", enum: [0, 1, 2] } } });
    expect(components.schemas.GameId.enum).toContain("three-boxes");
  });

  it("offers a game's stakes at each currency's scale", async () => {
    const { table } = await (await backend.player({ currency: "SEK" })).get("/games/three-boxes/table");
    expect(table).toMatchObject({ minStake: 1000, maxStake: 1_000_000, stakeStep: 10 });
  });

  it("takes an action's cost once, through the typed client, and only on the turn that was seen", async () => {
    const { token } = await backend.player();
    const game = playerClient({ url: backend.url, token, WebSocket: null }).game("three-boxes");
    const dealt = await game.bet(await game.table(), { stake: 100 });
    expect(dealt.round).toMatchObject({ actions: ["open", "hint"], costs: { open: 0, hint: 100 } });
    const hinted = await game.act(dealt, "hint");
    expect(hinted).toMatchObject({ wallet: { inPlay: 200 }, round: { actions: ["open"], staked: 200 } });
    const { removed } = hinted.round.view;
    const box = (removed + 1) % 3;
    await expect(game.act(dealt, "open", { box })).rejects.toThrow("at turn 1, not 0");
    await expect(game.act(hinted, "hint")).rejects.toThrow("not on offer");
    await expect(game.act(hinted, "open", { box: removed })).rejects.toThrow("That box is gone.");
    const ended = await game.act(hinted, "open", { box });
    expect(ended.wallet.balance).toBe(99_800 + (ended.lastRound.view.prize === box ? 270 : 0));
    expect(await game.table()).toEqual(ended);
  });

  it("tells a watch nothing that a command has already answered", async () => {
    const { token } = await backend.player();
    const game = playerClient({ url: backend.url, token, WebSocket: null }).game("three-boxes");
    const scenes = [];
    let onRead;
    const nextRead = () => new Promise((resolve) => (onRead = resolve));
    const watch = game.watch({ onChange: (scene) => scenes.push(scene), onRead: () => onRead() });
    await nextRead();
    await game.bet(scenes[0], { stake: 100 });
    watch.refresh();
    await nextRead();
    watch.stop();
    expect(scenes).toHaveLength(1);
  });

  it("leaves a round as it was when the wallet cannot pay for an action", async () => {
    const player = await backend.player({ balance: 100 });
    const round = await betOnBoxes(player);
    expect(verdict(await player.tryPost(actionOf(round, "hint")))).toBe("422 insufficient-funds");
    expect((await player.post(actionOf(round, "open"), { box: 0 })).round).toMatchObject({ staked: 100, turn: 1 });
  });

  it("fails only a faulty game's own commands, and lets staff void what its clock cannot finish", async () => {
    const player = await backend.player();
    expect(verdict(await player.tryPost("/games/throws/bet", ROLL[1]))).toBe("500 internal-error");
    expect(backend.logs.findLast(({ error }) => error).error.message).toBe("throws v1: start failed: oops");
    const { round: stuck } = await player.post("/games/pays-half/bet", { stake: 100 });
    const opened = await player.tryPost(`/games/pays-half/rounds/${stuck.id}/open`, { box: 0 });
    expect(verdict(opened)).toBe("500 internal-error");
    expect(await player.funds()).toEqual({ balance: 99_900, meter: 0, inPlay: 100 });

    await playDeucesWild(player);
    await betOnBoxes(player);
    backend.advance(62);
    expect((await backend.jobs.timekeeper()).failed).toEqual([stuck.id.split("-")[0]]);
    expect((await player.funds()).inPlay).toBe(100);
    await backend.staff.post(`/admin/rounds/${stuck.id}/void`, { reason });
    expect((await player.funds()).inPlay).toBe(0);
    expect((await reconcile(backend.runtime)).differences).toEqual([]);
  });

  it("takes a version again once a fault in it is mended", async () => {
    const mended = write(dice('id: "throws"'));
    const player = await (await backend.another({ ...config, gamePackages: [DICE, BOXES, mended] })).player();
    expect((await player.post("/games/throws/bet", ROLL[1])).round.status).toBe("settled");
  });

  it("has its open rounds voided and its seeds replaced after a restore", async () => {
    const player = await backend.player();
    const { round, table } = await player.post("/games/three-boxes/bet", { stake: 100 });
    expect((await afterRestore(backend.runtime)).roundsVoided).toContain(round.id);
    const again = await backend.player({ playerId: player.playerId, balance: 0 });
    const scene = await again.get("/games/three-boxes/table");
    expect(scene).toMatchObject({ wallet: { balance: 100_000 }, round: null });
    expect(scene.table.nextCommitment).not.toBe(table.nextCommitment);
  });
});

it("finishes a round of a game that is no longer offered, whatever its actions are called", async () => {
  const rules = "actions: { join: { play: (round) => ({ ...round, opened: 0 }) } }, strategy: undefined";
  const gamePackages = [write(boxes(rules))];
  const backend = await startBackend({ config: { gamePackages } });
  onTestFinished(() => backend.stop());
  const round = await betOnBoxes(await backend.player({ playerId: "kim" }));
  const player = await (await backend.another({ gamePackages, games: ["deuces-wild"] })).player({ playerId: "kim" });
  expect((await player.post(actionOf(round, "join"))).round.status).toBe("settled");
});

describe("as its packages change, a server", () => {
  let [backend, player, open, rolled, day] = [];
  const restart = (...gamePackages) => backend.another({ gamePackages });
  beforeAll(async () => {
    backend = await startBackend({ config: { gamePackages: [DICE, BOXES] } });
    day = dayOf(backend.clock.now, "UTC");
    player = await backend.player({ playerId: "kim" });
    [open, rolled] = [await betOnBoxes(player), (await player.post(...ROLL)).round];
  });
  afterAll(() => backend.stop());

  it.each([
    ["other pays", "payout: ({ stake, guess, roll }) => (guess === roll ? 4 * stake : 0)", "no longer has the play"],
    ["another view", "view: ({ roll }) => ({ pips: roll })", "no longer has the play"],
    ["another return", "return: 0.8", "no longer has the play or the figures"],
    ["only a later version", 'version: "v2"', "has been offered, and the package lacks it"],
  ])("does not start with %s in place of a version", async (_, change, fault) => {
    await expect(restart(write(dice(change)), BOXES)).rejects.toThrow(`version v1 of the game dice ${fault}`);
  });

  it("does not start without a game that an open round needs", async () => {
    await expect(restart(DICE)).rejects.toThrow(`${open.id} needs version v1 of the game three-boxes`);
  });

  it("finishes an open round under its own version, with that version's actions", async () => {
    const later = `defineGame({ ...${dice('id: "three-boxes", version: "v2"')}.rules, earlier: [${boxes()}] })`;
    const kim = await (await restart(DICE, write(later))).player({ playerId: "kim", balance: 0 });
    const { round } = await kim.post(actionOf(open, "open"), { box: 1 });
    expect(round).toMatchObject({ rulesVersion: "v1", paid: round.view.prize === 1 ? 270 : 0 });
    expect((await kim.post("/games/three-boxes/bet", ROLL[1])).round.rulesVersion).toBe("v2");
  });

  it("keeps the history, reports, exports and voids of games that it no longer has", async () => {
    const bare = await restart();
    const kim = await bare.player({ playerId: "kim", balance: 0 });
    expect(verdict(await kim.tryPost(...ROLL))).toBe("404 not-found");
    expect((await kim.get("/rounds")).items).toContainEqual(rolled);
    expect((await kim.get("/wallet/statement")).statement).toMatchObject({ rounds: 3, staked: 300 });
    expect((await bare.staff.post(`/admin/rounds/${open.id}/void`, { reason })).round.status).toBe("voided");
    const { verification } = await bare.staff.get(`/admin/rounds/${rolled.id}`);
    expect(verification.checks.find(({ name }) => name === "package").detail).toContain("the play is not checked");

    backend.advance(86_400);
    await bare.jobs.projector();
    const report = await daily(bare, `day=${day}`);
    expect(report.games).toMatchObject([
      { game: "dice", rounds: 1, paid: rolled.paid },
      { game: "three-boxes", rounds: 2, voids: 1 },
    ]);
    expectEquation(report);
    const linesOf = async (name) => (await bare.staff.get(`/admin/reports/${name}?day=${day}&currency=EUR`)).lines;
    expect((await linesOf("rtp"))[0]).toMatchObject({ game: "dice", theoretical: expect.closeTo(5 / 6, 9) });
    expect(await linesOf("games")).toContainEqual(
      expect.objectContaining({ name: "Dice", status: "retired", rounds: 1 }),
    );
    for (const kind of ["rounds", "game-play"])
      expect((await exported(bare, kind, day)).rows.map(({ roundId }) => roundId)).toContain(rolled.id);
    const changes = (await exported(bare, "significant-events", day)).rows.filter(({ game }) => game === "dice");
    expect(changes.map(({ type }) => type)).toEqual(["pay-table-changed", "pay-table-changed"]);
    expect((await reconcile(bare.runtime)).differences).toEqual([]);
  });
});
