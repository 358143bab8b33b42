import { createPublicKey, randomUUID, sign, verify } from "node:crypto";
import type { Books } from "../books.ts";
import { type Addresses, type Answer, ask, type Connection, type Protocol } from "../protocol.ts";
import { answerCall, type Reply } from "./wallet.ts";

const OPERATOR_ID = "1";
const SIGNATURE_HEADER = "x-hub88-signature";

/** Even a refusal is an HTTP 200. */
const answerWith = (body: Reply): Answer => ({
  httpStatus: 200,
  body,
  isOk: body.status === "RS_OK",
  said: body.status.replace("RS_ERROR_", ""),
});

function connect(books: Books, { croupier, links }: Addresses): Connection {
  let publicKey: string | undefined;

  function call<Body>(path: string, fields?: object): Promise<Body> {
    const body = JSON.stringify({ operator_id: OPERATOR_ID, ...fields });
    const signature = sign("sha256", Buffer.from(body), books.privateKey).toString("base64");
    return ask(croupier + path, { body, headers: { [SIGNATURE_HEADER]: signature } });
  }

  function newSession(user: string): string {
    const token = randomUUID();
    books.record({ type: "session", token, user });
    return token;
  }

  return {
    async games() {
      const games = await call<{ game_code: string; name: string }[]>("/game/list");
      return games.map(({ game_code: id, name }) => ({ id, name }));
    },
    launch: ({ user, currency }, game) =>
      call("/game/url", {
        ...{ game_code: game, user, currency, token: newSession(user) },
        ...{ lang: "en", country: "MT", platform: "GPL_DESKTOP" },
        ...{ lobby_url: links.lobby, deposit_url: links.deposit },
      }),
    async grantFreeRounds({ user, currency }, { game, count, stake, until }) {
      const [prepaid] = await call<{ prepaid_uuid: string }[]>("/freebet/prepaids/list", { game_code: game });
      const id = randomUUID();
      // Recorded first, since a free bet can come before the answer does.
      books.record({ type: "grant", id, user });
      await call("/freebet/rewards/create", {
        ...{ reward_uuid: id, prepaid_uuid: prepaid?.prepaid_uuid, user, currency },
        ...{ game_code: game, bet_value: stake, bet_count: count, end_time: until },
      });
    },
    linkToRound: (user, round) => call("/game/round", { user, round }),
    newSession,

    async hasSigned(body, headers) {
      const signature = Buffer.from(String(headers[SIGNATURE_HEADER]), "base64");
      if (publicKey !== undefined && verify("sha256", body, publicKey, signature)) return true;
      // A real casino is handed each new key beforehand. This one fetches it.
      ({ publicKey } = await ask<{ publicKey: string }>(`${croupier}/public-key`));
      return verify("sha256", body, publicKey, signature);
    },
    summarise(path, { user, amount, round }: { user?: string; amount?: number; round?: string }) {
      return { kind: path.slice(path.lastIndexOf("/") + 1), user, amount, round };
    },
    answer: (path, request) => answerWith(answerCall(books, path, request)),
    refusals: {
      badSignature: answerWith({ status: "RS_ERROR_INVALID_SIGNATURE" }),
      userDisabled: answerWith({ status: "RS_ERROR_USER_DISABLED" }),
    },
  };
}

export const hub88: Protocol = {
  name: "Hub88",
  settings: ({ privateKey }) => ({
    protocol: "hub88",
    operatorId: OPERATOR_ID,
    publicKey: createPublicKey(privateKey).export({ type: "spki", format: "pem" }),
  }),
  connect,
};
