import { books, COMMON_CASES, tooLittleMoney } from "../cases/common.ts";
import type { Expected, Request, WalletCases } from "../cases/trial.ts";
import { OK, refusalNamed } from "./wallet.ts";

const refuses = (...codes: number[]): Expected => ({ refusals: codes.map(refusalNamed), change: 0 });

export const walletCheck: WalletCases = {
  words: { ok: OK, balancePath: "/balance", closed: "finished", lostRound: "A call to /finish" },
  cases: [
    ...COMMON_CASES,
    {
      name: "unknown-rollback",
      rule: "A rollback of an unknown bet is confirmed, and that bet is refused if it then arrives.",
      async play(trial, stake) {
        const bet = trial.bet(stake);
        await trial.expect("The rollback of an unknown bet", { ...trial.rollback(bet), unused: true }, books(0));
        await trial.expect("A bet that came after its rollback", bet, refuses(409));
      },
    },
    tooLittleMoney(refuses(100, 105, 106)),
    {
      name: "unknown-player",
      rule: "A bet for an account that the casino does not have is refused.",
      async play(trial, stake) {
        const bet: Request = { ...trial.bet(stake), flaw: "unknown-player" };
        await trial.expect("A bet for an unknown account", bet, refuses(101));
      },
    },
    {
      name: "wrong-signature",
      rule: "A bet whose signature does not fit is refused.",
      play: (trial, stake) =>
        trial.expect("A bet with a wrong signature", { ...trial.bet(stake), flaw: "wrong-signature" }, refuses(403)),
    },
  ],
};
