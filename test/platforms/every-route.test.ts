// Walks the OpenAPI document as the staff of `acme`. A route is closed to them, or shows nothing of anyone else.
import { afterAll, beforeAll, expect, it } from "vitest";
import { EXPORT_KINDS } from "../../domain/books/export-terms.ts";
import { NO_SUCH_PLATFORM } from "../../functions/core/http/scope.ts";
import { verdict } from "../support/callers.ts";
import { playDeucesWild } from "../support/rounds.ts";
import { busyPlayer, REASON, startTwoCasinos } from "./two-casinos.ts";

const HERE = "in test/platforms/every-route.test.ts";

/** The commands that a casino's staff may give, each with a body that works. */
const COMMANDS = {
  "/admin/players/{playerId}/wallets/{currency}/closeSessions": {},
  "/admin/players/{playerId}/setLimit": { currency: "EUR", kind: "loss", period: "day", amount: 8e6, ...REASON },
  "/admin/players/{playerId}/exclude": { days: 1, ...REASON },
  "/admin/players/{playerId}/suspend": REASON,
  "/admin/players/{playerId}/reinstate": REASON,
  "/admin/platforms/{name}/transactions/{id}/retry": REASON,
  "/admin/exports": { kind: "rounds", from: "2027-03-01", to: "2027-03-31" },
};

/** For the query parameters that a route cannot do without. */
const QUERY = { currency: "EUR", month: "2027-03" };

/** Only a transfer has a reference, and a casino's players make none. */
const FINDS_NOTHING = ["/admin/players/{playerId}/wallets/{currency}/references/{reference}"];

/** These say how far the log has got, or how fresh the answer is. */
const MOVES_WITH_THE_LOG = ["after", "cursor", "lag", "lagSeconds", "logProof"];

let world, operations, subjects, secrets;

/** For each path or query parameter, and each field of a body, that names something: acme's, others', and nobody's. */
function subjectsOf({ anna, olga, impostor, exports }) {
  const rounds = { own: anna.round.id, foreign: [olga.round.id, olga.open.id], absent: `m${"0".repeat(24)}-0000` };
  const platforms = { own: "acme", foreign: ["other"], absent: "nobody" };
  const players = { own: anna.playerId, foreign: [olga.playerId, impostor.playerId], absent: "acme:nobody" };
  const transactions = { own: anna.stuck, foreign: [olga.stuck], absent: crypto.randomUUID() };
  return {
    "players/{playerId}": players,
    "rounds/{id}": rounds,
    "platforms/{name}": platforms,
    "transactions/{id}": transactions,
    "webhooks/{name}": { own: "acme:crm", foreign: ["other:crm", "studio"], absent: "acme:none" },
    "exports/{id}": { own: exports.acme, foreign: [exports.other, exports.studio], absent: "0-0" },
    "wallets/{currency}": { own: "EUR", foreign: [] },
    "references/{reference}": { own: "t-1", foreign: [] },
    playerId: players,
    platform: platforms,
    roundId: rounds,
    transactionId: transactions,
  };
}

beforeAll(async () => {
  world = await startTwoCasinos();
  const { paths, components } = await world.anyone.get("/openapi.json");
  const fieldsOf = (schema) =>
    Object.keys((schema?.$ref ? components.schemas[schema.$ref.split("/").at(-1)] : schema)?.properties ?? {});
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { tags, description = "", parameters = [], requestBody }]) => {
      const query = parameters.filter((each) => each.in === "query");
      return {
        name: `${method.toUpperCase()} ${path}`,
        path: path.slice("/v1".length),
        posted: method === "post",
        forStaff: tags.includes("staff"),
        isPublic: tags.includes("public"),
        open: description.includes("A casino's own staff"),
        required: query.filter(({ required }) => required).map(({ name }) => name),
        fields: [...query.map(({ name }) => name), ...fieldsOf(requestBody?.content["application/json"].schema)],
      };
    }),
  );
  const exportBy = async (staff) => (await staff.post("/admin/exports", COMMANDS["/admin/exports"])).id;
  const exports = {
    acme: await exportBy(world.acme),
    other: await exportBy(world.other),
    studio: await exportBy(world.staff),
  };
  subjects = subjectsOf({ ...world, exports });
  const foreign = Object.values(subjects).flatMap((subject) => subject.foreign);
  secrets = [
    ...foreign.filter((text) => text !== "other" && text !== "studio"),
    ...["olga", "impostor", "otto", "key-of-other", "key-of-studio", world.olga.voided.id],
    ...[world.otherWallet.settings.walletUrl, '"other"', "acme, other", "other:", "platforms.other"],
  ];
}, 120_000);
afterAll(() => world.stop());

const parametersOf = ({ path }) => path.match(/[\w-]+\/\{\w+\}/g) ?? [];

/** Calls an open route about acme's own things, except for those in `instead`. */
function call(operation, instead = {}) {
  const { name, posted, required } = operation;
  let { path } = operation;
  for (const parameter of parametersOf(operation)) {
    expect(subjects, `${name}: add acme's and another's "${parameter}" to subjectsOf ${HERE}`).toHaveProperty([
      parameter,
    ]);
    const value = instead[parameter] ?? subjects[parameter].own;
    path = path.replace(parameter, parameter.replace(/\{\w+\}/, encodeURIComponent(value)));
  }
  const fields = Object.fromEntries(Object.entries(instead).filter(([key]) => !key.includes("/")));
  if (posted) {
    const advice = `${name} is open to a casino's staff. If that is meant, add a body to COMMANDS ${HERE}`;
    expect(COMMANDS, advice).toHaveProperty([operation.path]);
    return world.acme.tryPost(path, { ...COMMANDS[operation.path], ...fields });
  }
  const query = Object.fromEntries(required.map((field) => [field, QUERY[field] ?? subjects[field]?.own]));
  return world.acme.tryGet(`${path}?${new URLSearchParams({ ...query, ...fields })}`);
}

const LEAK =
  "tells acme's staff of someone else. Cut it to caller.scope (functions/core/http/scope.ts), or drop `scoped`";

function expectNoSecret({ name }, { text }, sent = "") {
  const told = secrets.filter(
    (secret) => text.includes(secret) && !(sent && secret.includes(sent)) && !sent.includes(secret),
  );
  expect.soft(told, `${name} ${LEAK}`).toEqual([]);
}

const steady = ({ text, body }) =>
  body ? JSON.parse(text, (key, value) => (MOVES_WITH_THE_LOG.includes(key) ? undefined : value)) : text;

const download = async ({ url }) => (await fetch(new URL(url, world.url))).text();

const openOnes = () => operations.filter(({ open }) => open);

it("a route that does not say how it is scoped is closed", async () => {
  for (const { name, path, posted, isPublic, forStaff } of operations.filter(({ open }) => !open)) {
    const target = path.replace("{name}", "acme").replace(/\{\w+\}/g, "x");
    const answer = await (posted ? world.acme.tryPost(target, REASON) : world.acme.tryGet(target));
    if (isPublic) expectNoSecret({ name }, answer);
    else if (forStaff) expect.soft(verdict(answer), `${name} must be closed`).toBe("403 forbidden");
    // SOFTSWISS's protocol has no 404, and acme speaks another.
    else if (answer.body?.meta?.api_code)
      expect.soft([answer.status, answer.body.msg], name).toEqual([400, NO_SUCH_PLATFORM.detail]);
    else expect.soft([401, 404], `${name} must take no staff token`).toContain(answer.status);
  }
});

it("what belongs to someone else is answered as if it did not exist", async () => {
  for (const operation of openOnes()) {
    for (const key of [...parametersOf(operation), ...operation.fields.filter((field) => field in subjects)]) {
      const { foreign = [], absent } = subjects[key] ?? {};
      for (const value of foreign) {
        const [answer, forNobody] = [await call(operation, { [key]: value }), await call(operation, { [key]: absent })];
        const about = `${operation.name} with the ${key} ${value}`;
        if (key.includes("/")) expect.soft(verdict(answer), `${about} must be 404`).toBe("404 not-found");
        const likeNobodys = steady({ ...forNobody, text: forNobody.text.replaceAll(absent, value) });
        expect.soft(steady(answer), `${about} ${LEAK}`).toEqual(likeNobodys);
        expectNoSecret(operation, answer, value);
      }
    }
  }
});

it("nothing that they read changes while others play, so no list or total counts them", async () => {
  const reads = openOnes().filter(({ posted }) => !posted);
  const readAll = async () => {
    await world.runtime.catchUp();
    const answers = [];
    for (const operation of reads) answers.push(steady(await call(operation)));
    return answers;
  };
  const before = await readAll();
  await busyPlayer(world, "other", "oskar");
  await playDeucesWild(await world.player());
  await playDeucesWild(world.impostor);
  await world.other.post("/admin/exports", COMMANDS["/admin/exports"]);
  for (const [place, answer] of (await readAll()).entries())
    expect.soft(answer, `${reads[place].name} ${LEAK}`).toEqual(before[place]);
});

it("a mistyped value is not answered with what others have", async () => {
  const mistyped = { platform: "nobody", playerId: "OLGA", "players/{playerId}": "OLGA" };
  for (const operation of openOnes()) {
    for (const key of [...parametersOf(operation), ...operation.fields].filter((each) => each in mistyped))
      expectNoSecret(operation, await call(operation, { [key]: mistyped[key] }));
  }
});

it.each(EXPORT_KINDS)("the files of their export %s name no one else", async (kind) => {
  const terms = kind === "player-data" ? { playerId: world.anna.playerId } : COMMANDS["/admin/exports"];
  const { id } = await world.acme.post("/admin/exports", { ...terms, kind, format: "jsonl" });
  await world.jobs.exporter();
  const { status, files } = await world.acme.get(`/admin/exports/${id}`);
  const text = (await Promise.all(files.map(download))).join();
  expect([status, text]).toEqual(["done", expect.stringContaining("acme")]);
  expectNoSecret({ name: `The export ${kind}` }, { text });
});

it("their own things are shown, and name no one else, even at a shared table", async () => {
  for (const operation of openOnes().sort((a, b) => a.posted - b.posted)) {
    const ofRound = parametersOf(operation).includes("rounds/{id}");
    for (const instead of ofRound ? [{}, { "rounds/{id}": world.shared.id }] : [{}]) {
      const answer = await call(operation, instead);
      const advice = `${operation.name} must work for acme, or this proves nothing. See QUERY and COMMANDS ${HERE}`;
      if (!FINDS_NOTHING.includes(operation.path))
        expect.soft(answer.status, `${advice}: ${answer.text}`).toBeLessThan(300);
      expectNoSecret(operation, answer);
    }
  }
});
