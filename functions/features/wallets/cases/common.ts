import type { Case, Expected, Request, Trial } from "./trial.ts";

export const books = (change: number): Expected => ({ accepts: true, change });

export async function placeBet(trial: Trial, stake: number): Promise<Request> {
  const bet = trial.bet(stake);
  await trial.expect("A bet", bet, books(-stake));
  return bet;
}

async function playRound(trial: Trial, stake: number, paid: number): Promise<{ bet: Request; win: Request }> {
  const bet = await placeBet(trial, stake);
  const win = trial.win(bet, paid);
  await trial.expect(paid === 0 ? trial.words.lostRound : "A win", win, books(paid));
  return { bet, win };
}

/** What Croupier relies on any wallet to do. No case has more than two stakes out at once, unless the wallet is wrong. */
export const COMMON_CASES: readonly Case[] = [
  {
    name: "bet-and-win",
    rule: "A bet is debited, and its win is credited.",
    play: (trial, stake) => playRound(trial, stake, 2 * stake),
  },
  {
    name: "lost-round",
    rule: "A lost round is closed, and moves nothing more.",
    play: (trial, stake) => playRound(trial, stake, 0),
  },
  {
    name: "repeated-bet",
    rule: "A bet that is sent again is confirmed, and is debited once.",
    play: async (trial, stake) => trial.expect("The same bet again", await placeBet(trial, stake), books(0)),
  },
  {
    name: "repeated-win",
    rule: "A win that is sent again is confirmed, and is credited once.",
    play: async (trial, stake) =>
      trial.expect("The same win again", (await playRound(trial, stake, stake)).win, books(0)),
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
      await trial.expect(`A new bet after ${trial.words.closed}`, trial.bet(stake), books(-stake));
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
];

export const tooLittleMoney = (refused: Expected): Case => ({
  name: "too-little-money",
  rule: "A bet of more than the balance is refused.",
  play: async (trial) =>
    trial.expect("A bet of more than the balance", trial.bet((await trial.balance()) + 1), refused),
});
