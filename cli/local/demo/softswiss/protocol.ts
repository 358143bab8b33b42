import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import type { Books } from "../books.ts";
import { type Addresses, ask, type Connection, type Protocol } from "../protocol.ts";
import { answerCall, refusal, summarise, toUnits } from "./wallet.ts";

const CASINO_ID = "1";
const SIGNATURE_HEADER = "x-request-sign";

interface BetLevels {
  bet_levels: { currencies: { bet_levels: { bet_level: number; amount: string }[] }[] }[];
}

function connect(books: Books, { croupier, links, games }: Addresses): Connection {
  const signatureOf = (body: string | Buffer): Buffer => createHmac("sha256", books.secret).update(body).digest();

  function call<Body>(path: string, fields: object): Promise<Body> {
    const body = JSON.stringify({ casino_id: CASINO_ID, ...fields });
    return ask(croupier + path, { body, headers: { [SIGNATURE_HEADER]: signatureOf(body).toString("hex") } });
  }

  return {
    games: async () => games,
    async launch({ user: id, currency }, game) {
      const urls = { return_url: links.lobby, deposit_url: links.deposit };
      const fields = { game, account: { id, currency, country: "GB" }, locale: "en", urls };
      return { url: (await call<{ launch_url: string }>("/launcher/real", fields)).launch_url };
    },
    async grantFreeRounds({ user, currency }, { game, count, stake, until }) {
      const offered = await call<BetLevels>("/bet/levels", { games: [game], currencies: [currency] });
      const level = offered.bet_levels[0]?.currencies[0]?.bet_levels.find(({ amount }) => toUnits(amount) === stake);
      const id = randomUUID();
      // The winnings will name only the issue, so the casino must know whose it is.
      books.record({ type: "grant", id, user });
      await call("/freespins/issue", {
        ...{ issue_id: id, account: { id: user, currency }, games: [game] },
        ...{ freespins_quantity: count, bet_level: level?.bet_level, valid_until: until },
      });
    },

    async hasSigned(body, headers) {
      const [given, right] = [Buffer.from(String(headers[SIGNATURE_HEADER]), "hex"), signatureOf(body)];
      return given.length === right.length && timingSafeEqual(given, right);
    },
    summarise: (path, request) => summarise(books, path, request),
    answer: (path, request) => answerCall(books, path, request),
    refusals: { badSignature: refusal(403), userDisabled: refusal(110) },
  };
}

export const softswiss: Protocol = {
  name: "SOFTSWISS",
  settings: () => ({ protocol: "softswiss", casinoId: CASINO_ID }),
  connect,
};
