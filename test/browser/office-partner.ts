import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { caller } from "../support/callers.ts";

/** A casino's wallet and a webhook's receiver, either of which can be made to refuse. */
export async function startPartner() {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const server = createServer(async (request, response) => {
    const body = await json(request);
    if (request.url === "/hook") {
      partner.items.push(body);
      response.writeHead(partner.rejects(body) ? 500 : 204).end();
      return;
    }
    const answers = { win: partner.answerToWins, rollback: partner.answerToRollbacks };
    const status = answers[request.url.split("/").at(-1)] ?? "RS_OK";
    const { request_uuid, user, currency = "EUR" } = body;
    response.end(JSON.stringify({ status, request_uuid, user, currency, balance: 50_000_000 }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const pem = publicKey.export({ type: "spki", format: "pem" });
  const partner = {
    answerToWins: "RS_OK",
    answerToRollbacks: "RS_OK",
    rejects: () => false,
    items: [],
    config: {
      platforms: { acme: { protocol: "hub88", operatorId: "1", walletUrl: url, publicKey: pem } },
      webhooks: { crm: { url: `${url}/hook`, types: ["player.excluded"] } },
    },
    async player({ anyone, url: api }, user, platform = "acme") {
      const launch = { operator_id: 1, game_code: "deuces-wild", currency: "EUR", user, token: `session-of-${user}` };
      const body = JSON.stringify({ ...launch, lang: "en", country: "MT", platform: "GPL_DESKTOP", lobby_url: url });
      const signature = sign("sha256", Buffer.from(body), privateKey).toString("base64");
      const answer = await anyone.post(`/platforms/${platform}/game/url`, body, { "x-hub88-signature": signature });
      return caller(api, new URLSearchParams(new URL(answer.url).hash.slice(1)).get("token"));
    },
    stop: () => server.close().closeAllConnections(),
  };
  return partner;
}
