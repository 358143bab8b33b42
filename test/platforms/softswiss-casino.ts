// What `startCasino` needs in order to be a casino that speaks SOFTSWISS.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { refusal, SECRET, SoftswissBooks, signed } from "./softswiss-books.ts";

/** The end of a lost round, or of free rounds, counts as a win. */
const kindOf = (path, body) => (path === "/balance" ? "balance" : (body.transactions?.[0].type ?? "win"));

async function startWallet() {
  const [books, calls, twists] = [new SoftswissBooks(), [], []];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const [path, body] = [request.url.replace("/wallet", ""), JSON.parse(raw)];
    const [kind, user] = [kindOf(path, body), body.account_id ?? books.issues.get(body.issue_id)?.user];
    calls.push({ path, kind, user, body, raw });
    const book = () => books.take(path, raw, request.headers["x-request-sign"]);
    const reply = (answer = book()) => response.writeHead(answer.status).end(JSON.stringify(answer.body));
    const place = twists.findIndex((twist) => twist.kind === kind);
    if (place < 0) return reply();
    const [{ act }] = twists.splice(place, 1);
    return typeof act === "number"
      ? reply(refusal(act, books.balances.get(user)))
      : act({ reply, book, response, body });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    books,
    calls,
    balances: books.balances,
    settings: {
      protocol: "softswiss",
      casinoId: "casino-1",
      walletUrl: `http://127.0.0.1:${server.address().port}/wallet`,
    },
    /** The next calls of a kind get these: an `api_code`, or a function that answers. */
    next: (kind, ...acts) => twists.push(...acts.map((act) => ({ kind, act }))),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export const SOFTSWISS = {
  startWallet,
  connect: ({ staff }) => staff.post("/admin/platforms/acme/secret", { secret: SECRET, reason: "Agreed with them" }),
  request(fields) {
    const body = JSON.stringify({ casino_id: "casino-1", ...fields });
    return [body, signed(body)];
  },
  launch: ({ user, currency, token: _, ...fields }) => [
    "/launcher/real",
    { game: "deuces-wild", account: { id: user, currency }, ...fields },
  ],
};
