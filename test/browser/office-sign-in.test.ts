import { once } from "node:events";
import { createServer, request } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { contentSecurityPolicy } from "../../functions/core/http/page-headers.ts";
import { button, text, useCasino } from "./casino.ts";
import { startIssuer } from "./issuer.ts";
import { tile } from "./office-desk.ts";

const casino = useCasino();

/** The real pages and API, with the configuration and policy that a deployment with an issuer gives them. */
async function startSite(terms) {
  const issuer = await startIssuer(casino.server.staff.token, terms);
  const oidc = { issuer: issuer.url, clientId: "office", scope: "openid croupier/staff" };
  const config = { apiUrl: "", oidc: terms?.kind === "cognito" ? { ...oidc, cognitoDomain: issuer.url } : oidc };
  const policy = { "content-security-policy": contentSecurityPolicy([issuer.url]) };
  const site = createServer((incoming, outgoing) => {
    if (incoming.url === "/config.json") return outgoing.end(JSON.stringify(config));
    const { method, headers } = incoming;
    const relay = request(casino.server.url + incoming.url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, { ...answer.headers, ...policy })),
    );
    incoming.pipe(relay.on("error", () => outgoing.destroy()));
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    issuer.stop();
    site.close().closeAllConnections();
  });
  return { issuer, office: `http://127.0.0.1:${site.address().port}/office/` };
}

async function newTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

const storedIn = (page, storage) => page.evaluate((name) => JSON.stringify({ ...window[name] }), storage);

describe("tabs of the back office", () => {
  it("share a sign-in while one is open, and leave nothing behind the last", async () => {
    const { playerId } = await casino.player();
    const address = `${casino.server.url}/office/#/players/${playerId}`;
    const first = await casino.office();
    await button(first, "Sign out").waitFor();
    const second = await newTab(first, address);
    await text(tile(second, "Balance")).toBe("€1,000.00");
    expect(await storedIn(second, "localStorage")).not.toContain(casino.server.staff.token);

    await Promise.all([first.close(), second.close()]);
    await text((await newTab(first, address)).getByRole("main")).toContain("To sign in");
  });

  it("are all signed out together, even one that was away", async () => {
    const first = await casino.office();
    await button(first, "Sign out").waitFor();
    const [second, away] = [await newTab(first, first.url()), await newTab(first, first.url())];
    await button(away, "Sign out").waitFor();
    await away.goto(`${casino.server.url}/v1/health`);
    expect(await storedIn(away, "sessionStorage")).toContain(casino.server.staff.token);

    await button(second, "Sign out").click();
    for (const tab of [first, second]) await tab.getByText("To sign in").waitFor();
    await away.goBack();
    await away.getByText("To sign in").waitFor();
    for (const tab of [first, second, away]) {
      expect(await storedIn(tab, "sessionStorage")).not.toContain(casino.server.staff.token);
    }
  });
});

describe("signing in to the back office by OIDC", () => {
  it("uses a code with PKCE, and returns to the page that was asked for", async () => {
    const { issuer, office } = await startSite();
    const { playerId } = await casino.player();
    const page = await casino.open(`${office}#/players/${playerId}`);
    await button(page, "Sign in").click();
    await page.locator(".tiles", { hasText: "€1,000.00" }).waitFor();
    await text(page.getByRole("banner")).toContain("support@casino.example");
    expect(page.url()).toBe(`${office}#/players/${playerId}`);
    expect(issuer.asked).toMatchObject([
      {
        response_type: "code",
        code_challenge_method: "S256",
        client_id: "office",
        scope: "openid croupier/staff",
        redirect_uri: office,
      },
    ]);

    await text(tile(await newTab(page, page.url()), "Balance")).toBe("€1,000.00");
    expect(issuer.asked).toHaveLength(1);
  });

  it.each([
    ["standard", ["renewal", "access"], true],
    ["cognito", ["renewal"], true],
    ["bare", [], false],
  ])("signs out of a %s issuer, so that the next person is asked who they are", async (kind, revoked, ends) => {
    const { issuer, office } = await startSite({ kind });
    const page = await casino.open(office);
    await button(page, "Sign in").click();
    await button(page, "Sign out").click();
    await button(page, "Sign in").waitFor();
    expect([page.url(), issuer.hasSession()]).toEqual([office, !ends]);
    expect(new Set(issuer.revoked)).toEqual(new Set(revoked));
    expect(await storedIn(page, "sessionStorage")).not.toContain("renewal");

    await button(page, "Sign in").click();
    await button(page, "Sign out").waitFor();
    expect(issuer.asked.map(({ prompt }) => prompt)).toEqual([undefined, "login"]);
  });

  it("renews a token that is about to lapse", async () => {
    const { issuer, office } = await startSite({ expiresIn: 5 });
    const page = await casino.open(`${office}#/players/${(await casino.player()).playerId}`);
    await button(page, "Sign in").click();
    await page.locator(".tiles").waitFor();
    expect(issuer.grants).toEqual(["authorization_code", "refresh_token"]);
  });

  it("refuses an answer that it did not ask for", async () => {
    const { issuer, office } = await startSite();
    const page = await casino.open(`${office}?code=planted&state=unknown`);
    await text(page.getByRole("alert")).toContain("No matching state");
    expect([page.url(), issuer.grants]).toEqual([office, []]);
  });
});
