import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { workOutbox } from "../../functions/features/wallets/worker.ts";
import { launchRequest, platformOf, rsaKeys, tokenIn } from "../simulation/casino-side.ts";
import { CasinoWallet, TOKEN_MARK, unitsOf } from "../simulation/casino-wallet.ts";
import { caller, direct } from "../support/callers.ts";

/** A casino that keeps its players' money in EUR, and whose wallet answers at once. */
export function wellPlatform(name = "acme", games = BUILT_IN_GAMES) {
  const wallet = new CasinoWallet(name, {
    remembersRollbacks: false,
    gameOf: (roundId) => games.of(roundId).id,
  });
  /** Each way in which a call broke the protocol. */
  const faults = [];

  async function fetch(url, request) {
    if (wallet.isDown) throw new TypeError("fetch failed");
    const [type, body] = [String(url).split("/").at(-1), JSON.parse(Buffer.from(request.body).toString())];
    const fault = wallet.sent(type, body);
    if (fault) faults.push(`A ${type} ${fault}`);
    const status = wallet.book(type, body);
    if (type !== "balance") wallet.transactions.get(body.transaction_uuid).confirmed = status === "RS_OK";
    return wallet.reply(status, body);
  }

  /** A player as `backend.player` makes one, but whose `funds` show the casino's books, once it has been sent all. */
  async function launch(backend, game, balance) {
    const session = { user: `user-${wallet.sessions.size + 1}`, currency: "EUR" };
    const token = TOKEN_MARK + session.user;
    const { path, body, headers } = launchRequest(wallet, { game_code: game, token, ...session });
    const { url } = await backend.anyone.post(path, body, headers);
    wallet.sessions.set(token, session);
    wallet.move(session, unitsOf(balance, "EUR"));
    const player = caller(direct(backend), tokenIn(url));
    async function funds() {
      await workOutbox(backend.runtime, name);
      const { meter, inPlay } = (await player.get("/wallet")).wallet;
      return { balance: Number(wallet.balanceOf(session)) / unitsOf(1, "EUR"), meter, inPlay };
    }
    const playerId = `${name}:${session.user}`;
    return { ...player, playerId, walletPath: `/admin/players/${playerId}/wallets/EUR`, funds };
  }

  const overrides = { fetch, newRsaKey: async () => rsaKeys().ours.privateKey };
  return { config: { platforms: { [name]: platformOf(wallet) } }, overrides, wallet, faults, launch };
}
