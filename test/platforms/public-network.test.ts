import { afterAll, beforeAll, expect, it } from "vitest";
import { fetchPublic, publicAddresses } from "../../functions/core/public-network.ts";
import { verdict } from "../support/callers.ts";
import { startCasino } from "./casino.ts";

/** Nothing here is ever called but loopback. The addresses are only looked at. */
const hosts = { "wallet.example": ["203.0.113.7"], "inside.example": ["203.0.113.7", "10.1.2.3"] };
async function resolveHost(host) {
  if (!hosts[host]) throw new Error("No such host");
  return hosts[host].map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
}

let casino;
beforeAll(async () => {
  const fetch = (url, request) => fetchPublic(resolveHost, new URL(url), request);
  casino = await startCasino({ overrides: { resolveHost, fetch } });
});
afterAll(() => casino.stop());

const configure = (walletUrl) =>
  casino.staff.tryPost("/admin/platforms/new/configure", {
    settings: { ...casino.wallet.settings, walletUrl },
    reason: "A new customer",
  });

it.each([
  ...["10.0.0.1", "172.31.0.1", "192.168.1.1", "100.64.0.1", "169.254.1.1", "127.0.0.1", "0.0.0.0"],
  ...["::1", "::", "fd00::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
])("counts %s as private", async (address) => {
  const resolve = async () => [{ address }];
  await expect(publicAddresses(resolve, new URL("https://a.example"))).rejects.toThrow("private network");
});

it.each(["203.0.113.7", "172.32.0.1", "2001:db8::1", "64:ff9b::cb00:7107"])("lets %s through", async (address) => {
  expect(await publicAddresses(async () => [{ address }], new URL("https://a.example"))).toEqual([{ address }]);
});

it("refuses on AWS to configure an address that is private, or not https", async () => {
  for (const url of ["https://inside.example", "https://10.1.2.3", "https://[fd00::1]", "http://127.0.0.1:4000"])
    expect((await configure(url)).body.errors).toMatchObject([{ path: "settings.walletUrl" }]);
  expect(verdict(await configure("https://wallet.example"))).toBe("200");
  expect(verdict(await configure("https://not-yet.example"))).toBe("200");
});

it("does not connect to a name that has become private since", async () => {
  const { port } = new URL(casino.wallet.settings.walletUrl);
  expect(verdict(await configure(`https://turned.example:${port}`))).toBe("200");
  hosts["turned.example"] = ["127.0.0.1"];
  const terms = { user: "anna", token: "a-session-token", currency: "EUR" };
  const { checks } = await casino.staff.post("/admin/platforms/new/check", terms);
  expect(checks[0].detail).toContain("turned.example is on a private network");
  await expect(fetchPublic(resolveHost, new URL(`https://127.0.0.1:${port}`))).rejects.toThrow("private network");
});
