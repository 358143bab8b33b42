import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { afterAll, describe, expect, it, vi } from "vitest";
import { cachedKeyring, KEY_CACHE_MS, keyring } from "../../functions/core/keys/keyring.ts";
import { afresh, drawSecret, newestId, rotated } from "../../functions/core/keys/rotation.ts";
import { KEY_LEAD_MS, takeRotationStep } from "../../functions/core/keys/rotation-steps.ts";
import { readSession, signSession } from "../../functions/core/keys/sessions.ts";
import { secretsManager } from "../infra/secrets-manager.ts";
import { START } from "../support/backend.ts";
import { caller } from "../support/callers.ts";
import { croupier } from "../support/cli.ts";
import { atRound, dealDeucesWild, dealHoldem, playDeucesWild, showDown } from "../support/rounds.ts";
import { scratchFolder, startServe } from "../support/serve.ts";

vi.hoisted(() => vi.stubEnv("AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED", "true"));

const DAY_MS = 86_400_000;
const STEPS = ["createSecret", "setSecret", "testSecret", "finishSecret"];

describe("a rotated keyring", () => {
  const tenYears = (name) =>
    Array.from({ length: 40 }, (_, quarter) => START + quarter * 90 * DAY_MS).reduce(
      (secrets, at) => rotated(name, secrets, at),
      { 0: drawSecret() },
    );

  it("keeps every sealing key, and only the session keys that the longest token may need", () => {
    expect(Object.keys(tenYears("sealing"))).toHaveLength(41);
    const sessions = tenYears("session");
    const yearAgo = newestId(sessions) - 366 * 86_400;
    expect(Object.keys(sessions).filter((id) => Number(id) < yearAgo)).toHaveLength(1);
  });

  it("overwrites no key when it is rotated twice in a second", () => {
    const once = rotated("sealing", { 0: drawSecret() }, START);
    const twice = rotated("sealing", once, START);
    expect(twice).toMatchObject(once);
    expect(Object.keys(twice)).toHaveLength(3);
  });
});

describe("rotation on AWS", () => {
  function onAws() {
    const service = secretsManager({ ring: JSON.stringify({ 0: drawSecret() }) });
    vi.spyOn(SecretsManagerClient.prototype, "send").mockImplementation(async ({ constructor: { name }, input }) => {
      try {
        return service[name.replace("Command", "")](input);
      } catch (error) {
        throw Object.assign(error, { name: error.type });
      }
    });
    const step = (Step, at = START, ClientRequestToken = "one") =>
      takeRotationStep("session", { Step, SecretId: "ring", ClientRequestToken }, at);
    return { service, step };
  }

  it("lets a function with the old keyring in its cache read whatever one with the new keyring signs", async () => {
    const { service, step } = onAws();
    let now = START;
    const instance = () =>
      cachedKeyring(
        async () => JSON.stringify(service.current("ring")),
        () => now,
      );
    const [warm, cold] = [instance(), instance()];
    await warm();
    for (const name of STEPS) await step(name);

    const keysUsed = new Set();
    for (; now <= START + KEY_LEAD_MS + 60_000; now += 30_000) {
      const session = { playerId: "ann", currency: "EUR", epoch: 0, accountVersion: 1, issuedAt: now };
      const { token } = await signSession(await cold(), session, 3600);
      expect(await readSession(await warm(), token, now)).toEqual(session);
      keysUsed.add((await cold()).currentKey(now, "seed").id);
    }
    expect(keysUsed.size).toBe(2);
  });

  it("adds one key however often a step is repeated", async () => {
    const { service, step } = onAws();
    for (const name of [...STEPS.flatMap((each) => [each, each]), ...STEPS]) await step(name);
    expect(Object.keys(service.current("ring"))).toEqual(["0", String((START + KEY_LEAD_MS) / 1000)]);
  });

  it("drops a rotation that finishes too late for the caches, and lets the next one through", async () => {
    const { service, step } = onAws();
    const late = START + KEY_LEAD_MS - KEY_CACHE_MS;
    await step("createSecret");
    await expect(step("finishSecret", late)).rejects.toThrow("Rotate again");
    expect(Object.keys(service.current("ring"))).toEqual(["0"]);
    for (const name of STEPS) await step(name, late, "two");
    expect(Object.keys(service.current("ring"))).toHaveLength(2);
  });

  it("does not bring back keys that were revoked while it ran", async () => {
    const { service, step } = onAws();
    await step("createSecret");
    const revoked = afresh(START);
    service.PutSecretValue({ SecretId: "ring", ClientRequestToken: "leak", SecretString: JSON.stringify(revoked) });
    await expect(step("finishSecret")).rejects.toThrow("Rotate again");
    expect(service.current("ring")).toEqual(revoked);
  });
});

describe("a function's cached keyring", () => {
  it("is fetched once for callers that arrive together, and again after a failure", async () => {
    const secrets = { 0: drawSecret() };
    const fetchSecret = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue(JSON.stringify(secrets));
    const keys = cachedKeyring(fetchSecret, () => START);
    await expect(keys()).rejects.toThrow("down");
    const [first] = await Promise.all([keys(), keys(), keys()]);
    expect(first.key("0", "seed")).toEqual(keyring(secrets).key("0", "seed"));
    expect(fetchSecret).toHaveBeenCalledTimes(2);
  });

  it("keeps a damaged secret's text out of its error", async () => {
    await expect(cachedKeyring(async () => "hunter2", Date.now)()).rejects.toThrow(/^A keyring's secret is not JSON$/);
  });
});

describe("croupier rotate-keys", () => {
  const data = scratchFolder();
  const keysFile = join(data, "keys.json");
  let server;
  afterAll(async () => {
    await server?.stop();
    rmSync(data, { recursive: true, force: true });
  });

  async function rotate(...args) {
    await server.stop();
    expect((await croupier(["rotate-keys", "--data", data, ...args])).code).toBe(0);
    return JSON.parse(readFileSync(keysFile, "utf8"));
  }

  it("breaks no open round, waiting seed or live token, until sessions are revoked", async () => {
    server = await startServe(data);
    const { token, ...before } = await server.player({ playerId: "ann" });
    const [holdem, hand] = [await dealHoldem(before), await dealDeucesWild(before)];
    const keysBefore = readFileSync(keysFile, "utf8");
    const refused = await croupier(["rotate-keys", "--data", data]);
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("is in use")]);
    expect(readFileSync(keysFile, "utf8")).toBe(keysBefore);

    const { sealing, session } = await rotate();
    server = await startServe(data);
    const ann = caller(server.url, token);
    expect((await showDown(ann, holdem)).round.status).toBe("settled");
    expect((await ann.post(`${atRound(hand)}/draw`)).round.status).toBe("settled");
    for (const _seed of ["old", "new"]) expect((await playDeucesWild(ann)).round.status).toBe("settled");
    const renewed = (await server.player({ playerId: "ann" })).token;
    expect(JSON.parse(Buffer.from(renewed.split(".")[0], "base64url")).kid).toBe(String(newestId(session)));
    expect([Object.keys(sealing).length, Object.keys(session).length]).toEqual([2, 2]);
    expect(statSync(keysFile).mode & 0o777).toBe(0o600);

    const revoked = await rotate("--revoke-sessions");
    expect(revoked.sealing).toMatchObject(sealing);
    for (const old of [token, renewed])
      expect((await readSession(keyring(revoked.session), old, Date.now())).refused).toBe("unauthenticated");
  });

  it("makes no keys in a folder that has none", async () => {
    const { code, stderr } = await croupier(["rotate-keys", "--data", join(data, "elsewhere")]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("holds no Croupier keys")]);
  });
});
