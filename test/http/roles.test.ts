import { SignJWT } from "jose";
import { afterAll, beforeAll, expect, it } from "vitest";
import { platformRolesIn, rolesIn, scopeOf } from "../../functions/core/http/roles.ts";
import { startBackend } from "../support/backend.ts";
import { caller, verdict } from "../support/callers.ts";

const GROUPS = "cognito:groups";

it.each([
  [{ [GROUPS]: ["former operator", "cashier, retired", "[auditor]"] }, GROUPS, []],
  [{ [GROUPS]: "former operator" }, GROUPS, []],
  [{ [GROUPS]: ["staff", "operator"] }, GROUPS, ["operator"]],
  [{ [GROUPS]: "cashier auditor" }, GROUPS, ["cashier", "auditor"]],
  [{ [GROUPS]: "[former cashier, operator]" }, GROUPS, ["operator"]],
  [{ [GROUPS]: [["operator"]], roles: ["operator"] }, GROUPS, []],
  [{ scope: "openid croupier/cashier operator" }, GROUPS, ["cashier"]],
  [{ scp: "openid croupier/auditor" }, GROUPS, ["auditor"]],
  [{ scp: ["croupier/operator", "not croupier/cashier"] }, GROUPS, ["operator"]],
  [{ realm_access: { roles: ["operator"] } }, "realm_access.roles", ["operator"]],
  [{ realm_access: "operator" }, "realm_access.roles", []],
  [
    { resource_access: { "casino.office": { roles: ["auditor"] } } },
    "resource_access.casino.office.roles",
    ["auditor"],
  ],
  [{ "https://casino.example/roles": ["cashier"] }, "https://casino.example/roles", ["cashier"]],
])("the claims %j, read at %s, give %j", (claims, rolesClaim, roles) => {
  expect(rolesIn(claims, rolesClaim)).toEqual(roles);
});

it.each([
  [{ [GROUPS]: ["platform:acme:auditor", "platform:acme:cashier"] }, { acme: ["cashier", "auditor"] }],
  [{ [GROUPS]: "platform:bolt:operator platform:acme:auditor" }, { acme: ["auditor"], bolt: ["operator"] }],
  [{ scope: "croupier/staff croupier/platform:acme:auditor platform:bolt:auditor" }, { acme: ["auditor"] }],
  [{ [GROUPS]: ["platform:acme:platform-manager", "platform::auditor", "platform:*:auditor"] }, {}],
  [{ [GROUPS]: "former platform:acme:auditor" }, {}],
])("the claims %j give no role for the deployment, and for platforms %j", (claims, roles) => {
  expect(rolesIn(claims, GROUPS)).toEqual([]);
  expect(platformRolesIn(claims, GROUPS)).toEqual(roles);
});

it("a role holds only where it was given, whatever is held beside it", () => {
  const staff = { roles: ["auditor"], platformRoles: { acme: ["operator"], bolt: ["cashier"] } };
  expect(scopeOf(staff, ["auditor", "operator"])).toBe(null);
  expect(scopeOf(staff, ["operator"])).toEqual(["acme"]);
  expect(scopeOf(staff, ["operator", "cashier"])).toEqual(["acme", "bolt"]);
});

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

async function adjust(server, claims) {
  const token = await new SignJWT({ iss: "croupier-local", aud: "croupier-staff", sub: "sam", ...claims })
    .setProtectedHeader({ alg: "HS256" })
    .sign(Buffer.from(backend.keys.staff));
  const { walletPath } = await backend.player();
  return caller(server.url, token).tryPost(`${walletPath}/adjust`, { amount: 1, reference: "a", reason: "Goodwill" });
}

it("a former operator may not adjust a wallet, and is told where roles were looked for", async () => {
  const answer = await adjust(backend, { [GROUPS]: ["former operator"] });
  expect(verdict(answer)).toBe("403 forbidden");
  expect(answer.body.detail).toMatch(/has none.*"cognito:groups".*"scope" and "scp"/);
});

it("roles in a nested claim or in scp get past the gateway, which flattens both", async () => {
  const keycloak = await backend.another({ rolesClaim: "realm_access.roles" });
  expect(verdict(await adjust(keycloak, { realm_access: { roles: ["operator"] } }))).toBe("200");
  expect(verdict(await adjust(backend, { scp: ["croupier/operator"] }))).toBe("200");
});
