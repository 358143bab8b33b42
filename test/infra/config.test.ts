import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { parseConfig } from "../../functions/setup.ts";
import { croupier } from "../support/cli.ts";
import { scratchFolder } from "../support/serve.ts";

const APP = fileURLToPath(new URL("../../dist/infra/app.js", import.meta.url));
const OIDC = { issuer: "https://id.example", audiences: ["rgs"], clientId: "office", scope: "rgs" };
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function fileOf(config) {
  const file = join(folder, "config.json");
  writeFileSync(file, JSON.stringify(config));
  return file;
}

/** Runs the app as the CDK CLI does. */
function synth(config) {
  const env = { CDK_CONTEXT_JSON: JSON.stringify({ config }), CDK_OUTDIR: join(folder, "cdk.out") };
  return new Promise((resolve) =>
    execFile(process.execPath, [APP], { env }, (error, _stdout, stderr) => resolve({ code: error?.code, stderr })),
  );
}

it.each([
  ["aws.stage", { stage: "Live!" }],
  ["aws.archive", { stage: "live" }],
  ["aws.archive.mode", { archive: { days: 10 } }],
  ["aws.archive.days", { archive: { days: 0, mode: "governance" } }],
  ["aws.oidc.issuer", { oidc: { ...OIDC, issuer: "http://id.example" } }],
  ["aws.oidc.audiences", { oidc: { ...OIDC, audiences: [] } }],
  ["aws.oidc.scope", { oidc: { ...OIDC, scope: "croupier/operator" } }],
  ["aws.oidc.scope", { oidc: { ...OIDC, scope: "croupier/platform:acme:operator" } }],
  ["aws.machineClients.bi.0", { machineClients: { bi: ["platform:acme:platform-manager"] } }],
  ["aws.machineClients", { oidc: OIDC, machineClients: { bi: ["auditor"] } }],
  ["aws.domain.certificateArn", { domain: { name: "a.example", certificateArn: "arn:aws:acm:eu-west-1:1:x" } }],
  ["aws.throttle.rate", { throttle: { rate: "100" } }],
  ["aws.restored.eventsStreamArn", { restored: { stateTable: "state" } }],
  ["aws.region", { region: "eu-west-1" }],
])("names a missing or wrong %s", (name, aws) => {
  expect(() => parseConfig({ aws })).toThrow(`${name}: `);
});

it("stops serve and synth alike, naming a missing value and a wrong one", async () => {
  const file = fileOf({ actionSeconds: "20", aws: { stage: "live" } });
  const serve = croupier(["serve", "--port", "0", "--data", join(folder, "data"), "--config", file]);
  for (const { code, stderr } of await Promise.all([serve, synth(file)])) {
    expect(code).toBe(2);
    expect(stderr).toMatch(/actionSeconds: .*aws\.archive: is required/);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});
