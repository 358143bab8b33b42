// The calls that are let through. Loopback stands in for a public address here, and plain http for TLS.
import { once } from "node:events";
import { createServer } from "node:http";
import { BlockList } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { fetchPublic } from "../../functions/core/public-network.ts";

vi.mock("node:https", () => import("node:http"));

const server = createServer(async (request, response) => {
  const { url, headers } = request;
  if (url === "/silent") return;
  const body = JSON.stringify({ headers, sent: await text(request) });
  response.writeHead(Number(url.slice(1)), { location: "/200" }).end(body);
});
beforeAll(() => {
  vi.spyOn(BlockList.prototype, "check").mockReturnValue(false);
  return once(server.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => {
  vi.restoreAllMocks();
  server.closeAllConnections();
  server.close();
});

const resolve = async () => [{ address: "127.0.0.1", family: 4 }];
const post = (path, more) =>
  fetchPublic(resolve, new URL(`http://wallet.example:${server.address().port}${path}`), { method: "POST", ...more });

it("sends the body's bytes and headers to the address that was checked", async () => {
  const response = await post("/200", { body: "Zoë", headers: { "X-Signature": "abc" } });
  const headers = { "x-signature": "abc", "content-length": "4", "user-agent": "node" };
  expect(await response.json()).toMatchObject({ sent: "Zoë", headers });
});

it("takes an answer without a body, follows no redirect, and times out as fetch does", async () => {
  expect((await post("/204")).ok).toBe(true);
  const moved = await post("/307");
  expect([moved.status, moved.headers.get("location")]).toEqual([307, "/200"]);
  await moved.body.cancel();
  await expect(post("/silent", { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ name: "TimeoutError" });
});
