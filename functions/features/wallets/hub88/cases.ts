import { books, COMMON_CASES, placeBet, tooLittleMoney } from "../cases/common.ts";
import type { Expected, Request, WalletCases } from "../cases/trial.ts";

const OK = "RS_OK";

const refuses = (...statuses: string[]): Expected => ({
  refusals: statuses.map((name) => `RS_ERROR_${name}`),
  change: 0,
});

export const walletCheck: WalletCases = {
  words: { ok: OK, balancePath: "/user/balance", closed: "round_closed", lostRound: "A win of 0" },
  cases: [
    ...COMMON_CASES,
    {
      name: "reused-id",
      rule: "An id that comes again with another amount is refused.",
      async play(trial, stake) {
        const other = { ...(await placeBet(trial, 2 * stake)), amount: stake };
        await trial.expect("A bet's id with another amount", other, refuses("DUPLICATE_TRANSACTION"));
      },
    },
    {
      name: "unknown-rollback",
      rule: "A rollback of an unknown bet moves nothing, and the bet costs nothing if it then arrives.",
      async play(trial, stake) {
        const bet = trial.bet(stake);
        const rollback = trial.rollback(bet);
        const first = await trial.expect("The rollback of an unknown bet", rollback, {
          ...refuses("TRANSACTION_DOES_NOT_EXIST"),
          orElse: books(0),
        });
        // After RS_OK Croupier sends no second rollback, so the wallet itself must refuse the late bet.
        if (first === OK)
          return trial.expect("A bet whose rollback had been confirmed", bet, { orElse: books(0), change: 0 });
        const late = await trial.expect("A bet that came after its rollback", bet, {
          orElse: books(-stake),
          change: 0,
        });
        if (late === OK) await trial.expect("The rollback, sent again after its bet,", rollback, books(stake));
      },
    },
    tooLittleMoney(refuses("NOT_ENOUGH_MONEY", "LIMIT_REACHED")),
    {
      name: "unknown-token",
      rule: "A bet under a token that the platform never gave out is refused.",
      async play(trial, stake) {
        const bet: Request = { ...trial.bet(stake), flaw: "unknown-token" };
        await trial.expect("A bet under an unknown token", bet, refuses("INVALID_TOKEN", "TOKEN_EXPIRED"));
      },
    },
    {
      name: "wrong-signature",
      rule: "A bet whose signature does not fit is refused.",
      play: (trial, stake) =>
        trial.expect("A bet with a wrong signature", { ...trial.bet(stake), flaw: "wrong-signature" }, { change: 0 }),
    },
  ],
};
