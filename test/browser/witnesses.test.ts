import { afterAll, expect, it } from "vitest";
import { keyOf } from "../log/reading.ts";
import { startWitness } from "../support/witness.ts";
import { button, flaws, text, useCasino } from "./casino.ts";
import { playMachine } from "./hands.ts";
import { link } from "./office-desk.ts";

const witnesses = await Promise.all(["<b>north.example", "south.example", "silent.example"].map(startWitness));
const [north, south, silent] = witnesses;
silent.reply = () => new Promise(() => {});
afterAll(() => Promise.all(witnesses.map((each) => each.stop())));
const casino = useCasino({ witnesses: witnesses.map(({ config }) => config) });

it("the fairness check names the witnesses whose cosignatures hold, and staff see the one that hangs", async () => {
  const player = await casino.player();
  const { id } = await playMachine(player);
  const page = await casino.launch(player, "deuces-wild");
  await button(page, "Check the last round").click();
  await text(page.locator(".log-check")).toContain("No witness has signed");
  for (const witness of [north, south]) witness.trust(await keyOf(casino.server));
  await text(page.locator(".log-check")).toContain("also signed that log: <b>north.example and south.example.");

  await button(page, "Close").click();
  const evidence = await player.get(`/rounds/${id}/evidence`);
  const logProof = evidence.logProof.replace(/— south.*\n/, south.cosign("another text\n"));
  await page.route("**/evidence", (route) => route.fulfill({ json: { ...evidence, logProof } }));
  await button(page, "Check the last round").click();
  await text(page.locator(".log-check")).toContain("also signed that log: <b>north.example.");

  const office = await casino.office();
  await link(office, "System").first().click();
  await text(office.getByRole("row", { name: /silent/ })).toMatch(/failing.*entries.*Never.*no answer in 5 seconds/);
  await text(office.getByRole("row", { name: /south/ })).toMatch(/ok.*does not know the log/);
  expect(await flaws(office)).toEqual([]);
});
