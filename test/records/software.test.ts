import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { watchSystem } from "../../functions/features/deployment/heartbeat.ts";
import { packagePrograms, runningPrograms, sha256, stampBundle } from "../../functions/features/deployment/programs.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { BIN, croupier } from "../support/cli.ts";
import { scratchFolder } from "../support/serve.ts";

const config = { operator: "Example Casino" };
const folder = scratchFolder();
let backend;
beforeAll(async () => {
  backend = await startBackend({ config });
});
afterEach(() => vi.unstubAllEnvs());
afterAll(async () => {
  await backend.stop();
  rmSync(folder, { recursive: true });
});

const events = async (type) => (await backend.staff.get(`/admin/significant-events?type=${type}`)).items;

function fingerprint(settings, ...flags) {
  const file = join(folder, "config.json");
  writeFileSync(file, JSON.stringify(settings));
  return croupier(["fingerprint", "--config", file, ...flags]);
}

describe("the fingerprint", () => {
  it("is the same from the command line and the server", async () => {
    const { digest, settingsDigest, status } = await backend.staff.get("/admin/software");
    expect(status).toBe("none-approved");
    expect(JSON.parse((await fingerprint(config, "--json")).stdout)).toMatchObject({ digest, settingsDigest });
    expect(sha256((await fingerprint(config, "--settings")).stdout)).toBe(settingsDigest);
  });

  it("says when it has to guess the settings, as for the data of an earlier release", async () => {
    writeFileSync(join(folder, "croupier.db"), "");
    expect((await croupier(["fingerprint", "--settings", "--data", folder])).stderr).toContain("defaults are used");
  });

  it.skipIf(process.platform !== "linux")("can be redone with sha256sum", () => {
    const recipe = "find bin dist -type f | LC_ALL=C sort | xargs sha256sum | sha256sum";
    const redone = execFileSync("sh", ["-c", recipe], { cwd: dirname(dirname(BIN)), encoding: "utf8" });
    expect(redone).toBe(`${packagePrograms().digest}  -\n`);
  });

  it("fails the command when a setting is not the approved one", async () => {
    const { digest, settingsDigest } = await backend.staff.get("/admin/software");
    const { code, stderr } = await fingerprint({
      ...config,
      realMoneyAdvice: true,
      approvedSoftware: { digest, settingsDigest },
    });
    expect([code, stderr]).toEqual([1, "croupier: The settings are not the approved ones.\n"]);
  });

  it("is the package's on Lambda, until a file of the bundle changes", () => {
    const bundle = join(folder, "bundle");
    mkdirSync(bundle);
    writeFileSync(join(bundle, "index.mjs"), "export const handler = () => 1;");
    stampBundle(bundle);
    vi.stubEnv("LAMBDA_TASK_ROOT", bundle);
    expect(runningPrograms().digest).toBe(packagePrograms().digest);
    appendFileSync(join(bundle, "index.mjs"), " ");
    expect(runningPrograms().digest).not.toBe(packagePrograms().digest);
  });
});

describe("the watch on the system", () => {
  it("records the first fingerprint, and then nothing while all is well", async () => {
    for (let minute = 0; minute < 3; minute++, backend.advance(60)) await watchSystem(backend.runtime);
    expect(await events("software-changed")).toMatchObject([
      { before: null, after: { digest: packagePrograms().digest } },
    ]);
    expect(await events("outage")).toEqual([]);
  });

  it("records a gap in its heartbeat as an outage", async () => {
    backend.advance(540);
    await watchSystem(backend.runtime);
    expect(await events("outage")).toMatchObject([
      {
        before: { lastSeenAt: "2027-03-10T12:02:00.000Z" },
        after: { upAt: "2027-03-10T12:12:00.000Z", atMostSeconds: 600 },
      },
    ]);
  });

  it("records a restart of the only server, and passes the approved software", async () => {
    const { digest, settingsDigest } = await backend.staff.get("/admin/software");
    const approved = await backend.another({ ...config, approvedSoftware: { digest, settingsDigest } });
    backend.advance(5);
    await watchSystem({ ...approved.runtime, onlyServer: true });
    expect((await events("outage"))[0]).toMatchObject({ reason: "The server was stopped" });
    expect((await approved.staff.post("/admin/software/check")).status).toBe("approved");
    expect([await events("software-check-failed"), await events("software-changed")]).toMatchObject([[], [{}]]);
  });

  it("records other software, and a failed check once a day and on demand", async () => {
    const other = await backend.another({ operator: "Other", approvedSoftware: { digest: "0".repeat(64) } });
    for (const seconds of [60, 60, 86_400]) {
      backend.advance(seconds);
      await watchSystem(other.runtime);
    }
    backend.advance(1);
    expect(verdict(await other.staffWith(["cashier"]).tryPost("/admin/software/check"))).toBe("403 forbidden");
    expect((await other.staffWith(["auditor"], "ada").post("/admin/software/check")).status).toBe("unapproved");
    const failed = await events("software-check-failed");
    expect(failed.map(({ actorId }) => actorId)).toEqual(["ada", null, null]);
    expect(failed[0].reason).toBe("The programs are not the approved ones");
    expect(backend.logs.filter(({ alarm }) => alarm === "SoftwareUnapproved")).toHaveLength(3);
    expect((await events("software-changed"))[0].reason).toBe("Other settings came into use");
  });
});
