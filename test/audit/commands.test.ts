import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verify as verifyFile } from "../../cli/audit/verify.ts";
import { EVIDENCE_VERSION } from "../../domain/audit/evidence.ts";
import { startBackend } from "../support/backend.ts";
import { everything } from "../support/callers.ts";
import { croupier } from "../support/cli.ts";
import { atRound, dealShared, playDeucesWild, playHoldem, seatPlayers } from "../support/rounds.ts";
import { edited, itemAt, put, streamOf } from "./tampering.ts";

const PLAYER = "Zoë #1?&=%2F";
let backend;
let run;
let hand;
let holdem;

beforeAll(async () => {
  backend = await startBackend({
    config: { reportTimeZone: "Europe/Malta", currencies: { JPY: {}, mBTC: { decimals: 5 } } },
    start: Date.parse("2027-03-10T20:05Z"),
  });
  run = async (...args) =>
    croupier(args, {
      cwd: backend.folder,
      env: { CROUPIER_URL: backend.url, CROUPIER_TOKEN: await backend.staff.token() },
    });
  const player = await backend.player({ playerId: PLAYER });
  hand = (await playDeucesWild(player)).round;
  backend.advance(3 * 3600);
  holdem = (await playHoldem(player)).round;
});
afterAll(() => backend.stop());

describe("finding a round", () => {
  it.each([
    ["from=2027-03-10T21:00%2B01:00&to=2027-03-10T21:05%2B01:00", () => [hand]],
    ["from=2027-03-10T20:05:00.001Z", () => [holdem]],
    ["from=2027-03-11&to=2027-03-11", () => [holdem]],
    ["game=deuces-wild&status=settled", () => [hand]],
    ["status=voided", () => []],
    ["limit=1", () => [holdem, hand]],
  ])("by %s", async (query, expected) => {
    const found = await everything(backend.staff, `/admin/players/${encodeURIComponent(PLAYER)}/rounds?${query}`);
    expect(found.map(({ id }) => id)).toEqual(expected().map(({ id }) => id));
  });

  it("with the days of --time-zone, and is told whether the id or the filters found nothing", async () => {
    const on = (day, ...args) => run("rounds", "--player", PLAYER, "--from", day, "--to", day, ...args);
    const [london, none, nobody, short] = await Promise.all([
      on("2027-03-10", "--time-zone", "Europe/London", "--json"),
      on("2027-03-09"),
      run("rounds", "--player", "zoë", "--from", "2027-03-09"),
      on("2027-03-10", "--time-zone", "BST"),
    ]);
    expect(JSON.parse(london.stdout).items.map(({ id }) => id)).toEqual([holdem.id, hand.id]);
    expect(none.stdout).toContain(
      "none with --from 2027-03-09 --to 2027-03-09. The latest started at 2027-03-10 23:05:00",
    );
    expect(nobody.stdout).toBe('"zoë" has no rounds. Player ids are case-sensitive.\n');
    expect([short.code, short.stderr]).toEqual([2, expect.stringContaining("IANA")]);
  });

  it("in each currency's own decimals, with an address and a token as they are copied from a request", async () => {
    await playDeucesWild(await backend.player({ playerId: "kenji", currency: "JPY" }));
    const { round } = await playDeucesWild(await backend.player({ playerId: "kenji", currency: "mBTC" }));
    const copied = ["--url", `${backend.url}/v1/`, "--token", `Bearer ${await backend.staff.token()}`];
    const [all, some, voided] = await Promise.all([
      run("rounds", "--player", "kenji", ...copied),
      run("rounds", "--player", "kenji", "--currency", "MBTC"),
      run("void", round.id, "--reason", "Test"),
    ]);
    expect(all.stdout).toMatch(/JPY +500 /);
    expect(some.stdout.trim().split("\n").slice(1)).toEqual([expect.stringMatching(/mBTC +0\.00500 /)]);
    expect(voided.stdout).toContain("mBTC 0.00500 of stakes");
  });

  it("with croupier rounds", async () => {
    const [listed, cut, wrong] = await Promise.all([
      run("rounds", "--player", PLAYER, "--to", "2027-03-10", "--time-zone", "Europe/Malta"),
      run("rounds", "--player", PLAYER, "--limit", "1", "--json"),
      run("rounds", "--player", PLAYER, "--from", "yesterday"),
    ]);
    expect(listed.stdout.trim().split("\n").slice(1)).toEqual([
      expect.stringMatching(new RegExp(`^2027-03-10 21:05:00 +${hand.id} +deuces-wild +settled +EUR +5.00 `)),
    ]);
    expect(JSON.parse(cut.stdout)).toMatchObject({ items: [{ id: holdem.id, playerSeat: 1 }], more: true });
    expect([wrong.code, wrong.stderr]).toEqual([2, expect.stringContaining("must be a day")]);
  });
});

it("croupier void and replay tell the story, and a player's copy keeps the rest to itself", async () => {
  const seated = await seatPlayers(backend, 2);
  const [slow, other] = seated.players;
  const dealt = await dealShared(seated);
  backend.advance(21.25);
  await slow.tryPost(`${atRound(dealt)}/bet`, { street: "flop" });
  const theirs = (await other.post(`${atRound(dealt)}/fold`)).round.seats[1].cards.join(" ");
  const voided = await run("void", dealt.id, "--reason", "Lag\nVerified: \u202e");
  expect([voided.code, voided.stdout]).toEqual([
    0,
    expect.stringContaining("Seat 2: EUR 10.00 of stakes is returned."),
  ]);

  const [whole, copy, again] = await Promise.all([
    run("replay", ` ${dealt.id.toUpperCase()} `),
    run("replay", dealt.id, "--player", slow.playerId),
    run("void", dealt.id, "--reason", "Twice"),
  ]);
  expect([whole.code, copy.code, again.code]).toEqual([0, 0, 1]);
  for (const line of [
    "Rules multiplayer-v2. Amounts in EUR. Times in UTC.",
    "2027-03-10 23:05:21.250  system  The time to act ran out at 2027-03-10 23:05:20.000.",
    "The system folds for seat 1 before the flop.",
    'Too late: "bet" before the flop from seat 1 reached us at 2027-03-10 23:05:21.250, 1.25 s after the deadline.',
    `Wallet of ${slow.playerId}: balance 1,000.00 -> 990.00, in play 0.00 -> 10.00.`,
  ]) {
    expect(copy.stdout).toContain(line);
  }
  for (const secret of [other.playerId, theirs, 'By staff-1, because: "Lag\\nVerified: \\u202e"']) {
    expect(whole.stdout).toContain(secret);
    expect(copy.stdout).not.toContain(secret);
  }
});

it("a replay says when a seat changes hands, so that no one is given another's bet", async () => {
  const { path, players } = await seatPlayers(backend, 2);
  const [leaver, stayer] = players;
  const { round } = await stayer.post(`${path}/placeAnte`, { ante: 200 });
  await leaver.post(`${path}/placeAnte`, { ante: 7700 });
  await leaver.post(`${path}/leave`);
  const newcomer = await backend.player();
  await newcomer.post(`${path}/join`, { seat: 1 });
  await newcomer.post(`${path}/placeAnte`, { ante: 300 });

  const { stdout } = await run("replay", round.id, "--player", newcomer.playerId);
  expect(stdout.match(/Seat \d is .*|ante of [\d.]+\d/g)).toEqual([
    "ante of 2.00",
    "Seat 1 is held by another player.",
    "ante of 77.00",
    `Seat 1 is now held by ${newcomer.playerId}.`,
    "ante of 3.00",
  ]);
});

describe("croupier verify", () => {
  let text;
  const verify = (name, content, ...args) => {
    writeFileSync(join(backend.folder, name), content);
    return run("verify", name, ...args);
  };
  beforeAll(async () => {
    await run("evidence", hand.id);
    text = readFileSync(join(backend.folder, `${hand.id}.json`), "utf8");
  });

  it("saves evidence in ASCII, though its proof has an em dash", async () => {
    await backend.jobs.projector();
    const { stdout } = await run("evidence", hand.id, "--out", "-");
    expect(JSON.parse(stdout).logProof).toContain("—");
    expect(stdout).toMatch(/^[\n -~]+$/);
  });

  it("passes a file however it was saved again", async () => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const windows = `\ufeff${JSON.stringify(JSON.parse(text, reversed), null, "\t").replaceAll("\n", "\r\n")}`;
    const results = await Promise.all([
      verify("windows.json", windows, "--hash", hand.hash.toUpperCase()),
      verify("powershell.json", Buffer.from(windows, "utf16le")),
      croupier(["verify", "-"], { input: text }),
    ]);
    for (const { code, stdout } of results) {
      expect([code, stdout.split("\n")[0]]).toEqual([0, `Verified: round ${hand.id}, with the hash ${hand.hash}`]);
    }
  });

  it("exits 1 and leads with the first thing that is wrong", async () => {
    const [changed, another] = await Promise.all([
      verify("changed.json", text.replace('"staked": 500', '"staked": 5000')),
      verify("another.json", text, "--hash", holdem.hash, "--json"),
    ]);
    expect([changed.code, another.code]).toEqual([1, 1]);
    expect(changed.stdout).toMatch(/^NOT VERIFIED: round.staked is 5000, where the commits give 500\n/);
    expect(JSON.parse(another.stdout).checks.at(-1)).toMatchObject({ name: "receipt", ok: false });
  });

  it("exits 2 and says why it cannot read a file", async () => {
    writeFileSync(join(backend.folder, "huge.json"), "");
    truncateSync(join(backend.folder, "huge.json"), 2 ** 32);
    expect(await run("verify", "huge.json")).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("larger than 16 MiB"),
    });
    const cases = {
      "no such file": null,
      "is empty": "\r\n",
      "not valid JSON": text.slice(0, 900),
      "neither a round's evidence": "[]",
      [`evidence of version ${EVIDENCE_VERSION + 1}`]: JSON.stringify({
        ...JSON.parse(text),
        version: EVIDENCE_VERSION + 1,
      }),
    };
    const path = join(backend.folder, "odd.json");
    for (const [words, content] of Object.entries(cases)) {
      if (content !== null) writeFileSync(path, content);
      await expect(verifyFile(backend.runtime.games, path, {})).rejects.toMatchObject({
        code: 2,
        message: expect.stringContaining(words),
      });
    }
  });

  it("keeps an earlier copy to check, since croupier evidence overwrites nothing", async () => {
    const { code } = await run("evidence", holdem.id, "--out", `${hand.id}.json`);
    expect([code, readFileSync(join(backend.folder, `${hand.id}.json`), "utf8")]).toEqual([2, text]);
  });
});

it("croupier reconcile exits 0 on whole tables, and 1 with the difference on edited ones", async () => {
  // The log's files are in the data folder, so the tables alone would not do.
  await backend.jobs.projector();
  const reconcile = (...args) =>
    run("reconcile", "--dynamodb-endpoint", backend.endpoint, "--data", backend.folder, ...args);
  const whole = await reconcile("--json");
  expect([whole.code, JSON.parse(whole.stdout)]).toMatchObject([0, { ok: true, differences: [] }]);
  const item = await itemAt(backend.db, streamOf(hand), 2);
  await put(
    backend.db,
    edited(item, "body", ({ events }) => events[0].paid++),
  );
  const [broken, replayed] = await Promise.all([reconcile(), run("replay", hand.id)]);
  expect([broken.code, replayed.code]).toEqual([1, 1]);
  for (const { stdout } of [broken, replayed])
    expect(stdout).toContain(`${streamOf(hand)} version 2 does not match its hash`);
});

it("commands that work on the tables refuse those of other shard counts", async () => {
  await put(backend.db, { pk: "layout#shards", sk: "-", time: 4, agenda: 8, wallets: 8 });
  expect(await run("reconcile", "--dynamodb-endpoint", backend.endpoint)).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/^croupier: These tables were written with 4 time shards.*\n$/),
  });
});

it.each([
  ["a refusal", ["replay", "no-such-round"], /^croupier: .* \(not-found\)\n$/],
  ["a token that was cut short", ["replay", "any", "--token", "eyJ…"], /^croupier: The token has a character.*\n$/],
])("commands that call a server tell %s in one line", async (_, args, message) => {
  expect(await run(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});
