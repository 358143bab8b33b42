import { type Expected, OK, type Request, type Trial, UNKNOWN_TRANSACTION } from "./trial.ts";

export interface Case {
  name: string;
  /** What holds if it passes. */
  rule: string;
  play(trial: Trial, stake: number): Promise<unknown>;
}

const books = (change: number): Expected => ({ statuses: [OK], change });
const refuses = (...statuses: string[]): Expected => ({
  statuses: statuses.map((name) => `RS_ERROR_${name}`),
  change: 0,
});

async function placeBet(trial: Trial, stake: number): Promise<Request> {
  const bet = trial.bet(stake);
  await trial.expect("A bet", bet, books(-stake));
  return bet;
}

async function playRound(trial: Trial, stake: number, paid: number): Promise<{ bet: Request; win: Request }> {
  const bet = await placeBet(trial, stake);
  const win = trial.win(bet, paid);
  await trial.expect(paid === 0 ? "A win of 0" : "A win", win, books(paid));
  return { bet, win };
}

/** What Croupier relies on a wallet to do. No case has more than two stakes out at once, unless the wallet is wrong. */
export const CASES: readonly Case[] = [
  {
    name: "bet-and-win",
    rule: "A bet is debited, and its win is credited.",
    play: (trial, stake) => playRound(trial, stake, 2 * stake),
  },
  {
    name: "lost-round",
    rule: "A win of 0 closes a round.",
    play: (trial, stake) => playRound(trial, stake, 0),
  },
  {
    name: "repeated-bet",
    rule: "A bet that is sent again gets RS_OK, and is debited once.",
    play: async (trial, stake) => trial.expect("The same bet again", await placeBet(trial, stake), books(0)),
  },
  {
    name: "repeated-win",
    rule: "A win that is sent again gets RS_OK, and is credited once.",
    play: async (trial, stake) =>
      trial.expect("The same win again", (await playRound(trial, stake, stake)).win, books(0)),
  },
  {
    name: "reused-id",
    rule: "An id that comes again with another amount is refused.",
    async play(trial, stake) {
      const other = { ...(await placeBet(trial, 2 * stake)), amount: stake };
      await trial.expect("A bet's id with another amount", other, refuses("DUPLICATE_TRANSACTION"));
    },
  },
  {
    name: "rollback",
    rule: "A rollback returns its bet, once however often it is sent.",
    async play(trial, stake) {
      const rollback = trial.rollback(await placeBet(trial, stake));
      await trial.expect("A rollback", rollback, books(stake));
      await trial.expect("The same rollback again", rollback, books(0));
    },
  },
  {
    name: "changed-bets",
    rule: "A round takes several bets, and a new one after all were taken back.",
    async play(trial, stake) {
      const [first, second] = [await placeBet(trial, stake), trial.bet(stake)];
      await trial.expect("A second bet in the round", second, books(-stake));
      await trial.expect("The rollback of one bet", { ...trial.rollback(first), closesRound: false }, books(stake));
      await trial.expect("The rollback of the other", trial.rollback(second), books(stake));
      await trial.expect("A new bet after round_closed", trial.bet(stake), books(-stake));
    },
  },
  {
    name: "void",
    rule: "A closed round's win and bet can be rolled back.",
    async play(trial, stake) {
      const { bet, win } = await playRound(trial, stake, 2 * stake);
      await trial.expect("The rollback of a win", trial.rollback(win), books(-2 * stake));
      await trial.expect("The rollback of a closed round's bet", trial.rollback(bet), books(stake));
    },
  },
  {
    name: "unknown-rollback",
    rule: "A rollback of an unknown bet moves nothing, and the bet costs nothing if it then arrives.",
    async play(trial, stake) {
      const bet = trial.bet(stake);
      const rollback = trial.rollback(bet);
      const first = await trial.expect("The rollback of an unknown bet", rollback, {
        statuses: [UNKNOWN_TRANSACTION, OK],
        change: 0,
      });
      // After RS_OK Croupier sends no second rollback, so the wallet itself must refuse the late bet.
      if (first === OK)
        return trial.expect("A bet whose rollback had been confirmed", bet, { orElse: books(0), change: 0 });
      const late = await trial.expect("A bet that came after its rollback", bet, { orElse: books(-stake), change: 0 });
      if (late === OK) await trial.expect("The rollback, sent again after its bet,", rollback, books(stake));
    },
  },
  {
    name: "too-little-money",
    rule: "A bet of more than the balance is refused.",
    async play(trial) {
      const bet = trial.bet((await trial.balance()) + 1);
      await trial.expect("A bet of more than the balance", bet, refuses("NOT_ENOUGH_MONEY", "LIMIT_REACHED"));
    },
  },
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
];
