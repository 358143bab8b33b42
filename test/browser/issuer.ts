import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { UnsecuredJWT } from "jose";

/** An OIDC issuer that signs everyone in at once, but gives `accessToken` only for the right PKCE verifier. */
export async function startIssuer(accessToken, { expiresIn = 3600 } = {}) {
  const [asked, grants, codes] = [[], [], new Map()];

  function redeem(form) {
    grants.push(form.get("grant_type"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const renews = form.get("refresh_token") === "renewal";
    if (!renews && codes.get(form.get("code")) !== challenge) return [400, { error: "invalid_grant" }];
    const idToken = new UnsecuredJWT({ sub: "7", email: "support@casino.example" }).encode();
    const lifetime = renews ? 3600 : expiresIn;
    return [
      200,
      {
        access_token: accessToken,
        id_token: idToken,
        refresh_token: "renewal",
        token_type: "Bearer",
        expires_in: lifetime,
      },
    ];
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    if (pathname === "/authorize") {
      asked.push(Object.fromEntries(searchParams));
      const code = randomUUID();
      codes.set(code, searchParams.get("code_challenge"));
      const answer = new URLSearchParams({ code, state: searchParams.get("state") });
      response.writeHead(302, { location: `${searchParams.get("redirect_uri")}?${answer}` }).end();
      return;
    }
    const [status, body] =
      pathname === "/token"
        ? redeem(new URLSearchParams(await text(request)))
        : [200, { issuer: url, authorization_endpoint: `${url}/authorize`, token_endpoint: `${url}/token` }];
    response.writeHead(status, { "content-type": "application/json", "access-control-allow-origin": "*" });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, asked, grants, stop: () => server.close().closeAllConnections() };
}
