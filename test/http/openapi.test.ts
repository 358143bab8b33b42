import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import * as z from "zod";
import { routeKey } from "../../functions/core/http/route.ts";
import { deliver } from "../../functions/features/feed/webhooks/deliver.ts";
import { gameRoutesFor } from "../../functions/games/on-demand.ts";
import { startReceiver } from "../log/receiver.ts";
import { startCasino } from "../platforms/casino.ts";
import { atRound, dealDeucesWild, HEADS_UP, playDeucesWild, playHoldem } from "../support/rounds.ts";
import { backofficeRoutes, playRoutes } from "../support/system.ts";

let backend, receiver, document, operations;
beforeAll(async () => {
  receiver = await startReceiver();
  backend = await startCasino({ config: { realMoneyAdvice: true, webhooks: { crm: { url: receiver.url } } } });
  document = await backend.anyone.get("/openapi.json");
  operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
});
afterAll(async () => {
  await backend.stop();
  receiver.stop();
});

const jsonOf = ({ content }) => Object.values(content)[0].schema;

/** What is wrong with a value, by the document alone. A field that it does not name is wrong, unless it allows any. */
function faultsOf(value, schema) {
  const closed = (_, part) => (part?.properties ? { additionalProperties: false, ...part } : part);
  const text = JSON.stringify({ ...schema, $defs: document.components.schemas }, closed);
  const check = z.fromJSONSchema(JSON.parse(text.replaceAll("#/components/schemas/", "#/$defs/")));
  return check.safeParse(value).error?.issues ?? [];
}

describe("the OpenAPI document", () => {
  it("has every route once, with its path's parameters and no reference that leads nowhere", () => {
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(
      playRoutes.length + backofficeRoutes.length,
    );
    for (const { path, parameters = [] } of operations) {
      expect(parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`)).toEqual(
        path.match(/\{\w+\}/g) ?? [],
      );
    }
    const references = [...JSON.stringify(document).matchAll(/#\/components\/schemas\/(\w+)/g)].map(([, name]) => name);
    expect(new Set(references)).toEqual(new Set(Object.keys(document.components.schemas)));
  });

  it("describes a body as it is checked", () => {
    const { requestBody } = document.paths["/v1/holdem/tables/{id}/placeAnte"].post;
    expect([requestBody.required, jsonOf(requestBody).$ref]).toEqual([true, "#/components/schemas/PlaceAnteRequest"]);
    expect(document.components.schemas.PlaceAnteRequest).toMatchObject({
      required: ["ante"],
      additionalProperties: false,
      properties: { ante: { type: "integer", minimum: 1, maximum: 10 ** 12, format: "int64" } },
    });
  });

  it("asks a casino for its signature, and for no token or key", () => {
    const { security, parameters } = document.paths["/v1/platforms/{name}/game/url"].post;
    expect(security).toEqual([{ hub88Signature: [] }]);
    expect(document.components.securitySchemes.hub88Signature).toMatchObject({ name: "x-hub88-signature" });
    expect(parameters.map(({ name }) => name)).toEqual(["name"]);
  });

  it("keeps the names that a client generated from 0.1.0 has", () => {
    const old = JSON.parse(readFileSync(new URL("openapi-0.1.0.json", import.meta.url), "utf8"));
    const now = operations.map(({ operationId, method, path, tags }) => [
      operationId,
      `${method.toUpperCase()} ${path} ${tags}`,
    ]);
    expect(Object.fromEntries(now)).toMatchObject(old.operations);
    expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(old.schemas));
  });

  it("has a topic for every route, and a chosen name for every body and answer", () => {
    expect([...playRoutes, ...backofficeRoutes].filter(({ topic }) => !topic).map(routeKey)).toEqual([]);
    expect(Object.keys(document.components.schemas).filter((name) => /^(Get|Post)[A-Z]/.test(name))).toEqual([]);
  });

  it("gives every number 64 bits, and leaves no object without a name", () => {
    const [formats, objects] = [new Set(), []];
    JSON.stringify(document, (key, part) => {
      const type = [part?.type].flat().find((each) => each === "integer" || each === "number");
      if (type) formats.add(`${type} ${part.format}`);
      if (Object.keys(part?.properties ?? {}).length > 0) objects.push(key);
      return part;
    });
    expect([...formats].sort()).toEqual(["integer int64", "number double"]);
    expect(objects.filter((key) => !(key in document.components.schemas))).toEqual([]);
  });

  it("allows a null round only where there can be one", () => {
    const { HoldemAnswer, DeucesWildAnswer, RoundAnswer } = document.components.schemas;
    const allowsNull = ({ properties }) => faultsOf(null, properties.round).length === 0;
    expect([HoldemAnswer, DeucesWildAnswer, RoundAnswer].map(allowsNull)).toEqual([true, false, false]);
  });

  it("fits the answer of every GET that gives JSON", async () => {
    const player = await backend.player();
    const { round } = await playHoldem(player);
    await playDeucesWild(player);
    await player.post("/protection/setLimit", { kind: "loss", period: "day", amount: 90_000 });
    const open = await dealDeucesWild(player);
    await backend.staff.post("/admin/players/ann/wallets/EUR/deposit", { amount: 1, reference: "first" });
    const { table } = await backend.staff.post("/admin/tables", { name: "Salon", currency: "EUR" });
    const job = await backend.staff.post("/admin/exports", { kind: "ledger", from: "2027-03-10", to: "2027-03-10" });
    const launched = await backend.launch();
    await playHoldem(launched);
    await backend.jobs.projector();
    const fill = (path) =>
      path
        .replace(/^\/v1/, "")
        .replace("{playerId}/wallets/{currency}/references/{reference}", "ann/wallets/EUR/references/first")
        .replace("{id}/advice", `${open.id}/advice`)
        .replace("rounds/{id}", `rounds/${round.id}`)
        .replace("tables/{id}", `tables/${table.id}`)
        .replace("exports/{id}", `exports/${job.id}`)
        .replace("transactions/{id}", `transactions/${launched.transactions()[0].transaction_uuid}`)
        .replace("platforms/{name}", "platforms/acme")
        .replace("webhooks/{name}", "webhooks/crm")
        .replace("{playerId}", encodeURIComponent(player.playerId))
        .replace("{currency}", "EUR")
        .replace(/reports\/\w+/, "$&?currency=EUR");
    for (const { method, path, tags, responses } of operations) {
      if (method !== "get" || !responses[200].content["application/json"]) continue;
      const answer = await (tags[0] === "staff" ? backend.staff : player).get(fill(path));
      expect(faultsOf(answer, jsonOf(responses[200])), path).toEqual([]);
    }
  });

  it("fits the calls that a casino's wallet and a webhook's endpoint get", async () => {
    await deliver(backend.runtime, "crm");
    const player = await backend.launch();
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000 });
    await player.post(`${HEADS_UP}/removeBet`);
    await playHoldem(player);
    await backend.jobs.projector();
    await deliver(backend.runtime, "crm");
    const { feedItem } = document.webhooks;
    const walletCalls = Object.values(document.webhooks).filter(({ post }) => post.security[0].hub88Signature);
    for (const { post } of walletCalls) {
      const { raw } = backend.wallet.calls.find(({ path }) => post.description.includes(`\`${path}\``));
      expect(faultsOf(JSON.parse(raw), jsonOf(post.requestBody)), post.operationId).toEqual([]);
    }
    expect(new Set(backend.wallet.calls.map(({ path }) => path)).size).toBe(walletCalls.length);
    const [{ item, headers }] = receiver.calls;
    expect(faultsOf(item, jsonOf(feedItem.post.requestBody))).toEqual([]);
    const sent = Object.keys(headers).filter((name) => name.startsWith("webhook-"));
    expect(feedItem.post.parameters.map(({ name }) => name).sort()).toEqual(sent.sort());
  });

  it("lists a refusal under its operation and status, with every field that it carries", async () => {
    const seen = [];
    async function refused(operationId, asking) {
      const { status, body } = await asking;
      expect(operations.find((each) => each.operationId === operationId).responses[status]["x-codes"]).toContain(
        body.code,
      );
      const { additionalProperties: _, ...problem } = document.components.schemas.Problem;
      expect(faultsOf(body, problem), body.code).toEqual([]);
      seen.push(body.code);
    }
    const paced = await backend.another({ minRoundSeconds: 5, retiredPlatforms: ["acme"] });
    const player = await paced.player({ balance: 10_000 });
    const ante = (body) => refused("postHoldemTablesByIdPlaceAnte", player.tryPost(`${HEADS_UP}/placeAnte`, body));
    await ante({ ante: "ten" });
    await ante({ ante: 10 ** 9 });
    await ante({ ante: 5000 });
    await ante({ ante: 100, commitment: "0".repeat(64) });
    const hand = await dealDeucesWild(player);
    await ante({ ante: 100 });
    backend.advance(86_402);
    const late = await paced.player({ playerId: player.playerId, balance: 0 });
    await refused("postDeucesWildRoundsByIdDraw", late.tryPost(`${atRound(hand)}/draw`));
    const again = () => refused("postHoldemTablesByIdPlaceAnte", late.tryPost(`${HEADS_UP}/placeAnte`, { ante: 100 }));
    await late.post("/protection/setLimit", { kind: "wager", period: "day", amount: 0 });
    await again();
    await late.post("/protection/exclude", { days: 1 });
    await again();
    await paced.staff.post("/admin/games/holdem-bonus/disable", { reason: "A test" });
    backend.advance(60);
    await again();
    expect(seen).toEqual([
      ...["invalid-request", "above-maximum", "insufficient-funds", "commitment-changed", "too-fast", "timed-out"],
      ...["limit-reached", "excluded", "game-disabled"],
    ]);
  });
});

it("the play function finds every one of its routes when it loads them on demand", async () => {
  for (const key of playRoutes.map(routeKey))
    expect(((await gameRoutesFor(key)) ?? playRoutes).map(routeKey)).toContain(key);
});
