import { buildSync } from "esbuild";
import { expect, it, onTestFinished } from "vitest";
import { refuse } from "../domain/refusal.ts";
import { TRANSFER_FUNDING } from "../functions/core/funding.ts";
import { sweep } from "../functions/features/play/timekeeper.ts";
import { startBackend } from "./support/backend.ts";
import { verdict } from "./support/callers.ts";
import { dealDeucesWild, HEADS_UP } from "./support/rounds.ts";

it("puts every stake and win to the player's funding, the timekeeper's too", async () => {
  const asked = [];
  const decide = (request) => {
    const { type, game } = request.command;
    if (game === "holdem-bonus") return refuse("forbidden", "This money is for Deuces Wild.");
    if (game) asked.push(type);
    return TRANSFER_FUNDING.decide(request);
  };
  const backend = await startBackend({ overrides: { fundingOf: async () => ({ decide }) } });
  onTestFinished(() => backend.stop());
  const player = await backend.player();

  expect(verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 100 }))).toBe("403 forbidden");
  await dealDeucesWild(player);
  backend.advance(2 * 86_400);
  await sweep(backend.runtime);
  expect(asked).toEqual(["open", "settle"]);
});

it.each(["deuces-wild", "holdem-bonus"])("loads no code for casinos' wallets to start %s", (game) => {
  const entryPoints = ["functions/handlers/play.ts", `functions/games/${game}/routes.ts`];
  const options = { bundle: true, packages: "external", format: "esm", platform: "node", outdir: "unused" };
  const { inputs } = buildSync({ ...options, entryPoints, write: false, metafile: true }).metafile;
  const loaded = new Set(entryPoints);
  for (const file of loaded)
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === "import-statement" && !external) loaded.add(path);
  expect([...loaded]).toContain("functions/core/funding.ts");
  expect([...loaded].filter((file) => file.startsWith("functions/features/wallets/"))).toEqual([]);
});
