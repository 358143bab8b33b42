import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { servePage } from "../../cli/local/pages.ts";
import { contentSecurityPolicy, gamePagePolicy } from "../../functions/core/http/page-headers.ts";

const settings = { frameOrigins: ["https://casino.example"], brand: {} };
const server = createServer(async (request, response) => {
  if (!(await servePage(request, response, settings))) response.writeHead(404).end("passed on");
});
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close());

const get = (path, options = {}) =>
  fetch(`http://127.0.0.1:${server.address().port}${path}`, { redirect: "manual", ...options });
const headersOf = async (path) => Object.fromEntries((await get(path)).headers);

describe("the local server's pages", () => {
  it.each([
    ["/", gamePagePolicy(settings)],
    ["/index.html?lang=de", gamePagePolicy(settings)],
    ["/office/", contentSecurityPolicy()],
    ["/reference/", contentSecurityPolicy()],
  ])("serve %s compressed, under its policy", async (path, policy) => {
    expect(await headersOf(path)).toMatchObject({
      "content-type": "text/html; charset=utf-8",
      "content-encoding": "gzip",
      "cache-control": "no-cache",
      "content-security-policy": policy,
      "x-content-type-options": "nosniff",
      "referrer-policy": "no-referrer",
      vary: "Accept-Encoding",
    });
  });

  it("let a browser keep a file whose name has a hash", async () => {
    const [script] = /\/assets\/[\w-]+\.js/.exec(await (await get("/")).text());
    expect(await headersOf(script)).toMatchObject({
      "content-type": "text/javascript; charset=utf-8",
      "cache-control": "public, max-age=31536000, immutable",
    });
  });

  it("say where the API is, and lead from a folder's name to its page", async () => {
    expect(await (await get("/config.json")).json()).toEqual({ apiUrl: "", oidc: null });
    expect((await get("/office")).headers.get("location")).toBe("/office/");
  });

  it.each([
    ["GET", "/nothing.js"],
    ["GET", "/..%2fcli%2fmain.js"],
    ["GET", "/%zz"],
    ["POST", "/"],
  ])("pass on %s %s", async (method, path) => {
    expect(await (await get(path, { method })).text()).toBe("passed on");
  });
});
