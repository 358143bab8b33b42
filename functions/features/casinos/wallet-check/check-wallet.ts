import type { Check, Verification } from "../../../../domain/audit/verify.ts";
import { type Refusal, refuseField } from "../../../../domain/refusal.ts";
import { startTrial, type TestWallet, WrongAnswer } from "../../wallets/index.ts";

const STAKES_NEEDED = 4;
const MOST_STAKES_MADE_GOOD = 10;

async function outcomeOf(name: string, play: () => Promise<string>): Promise<Check> {
  try {
    return { name, ok: true, detail: await play() };
  } catch (error) {
    if (!(error instanceof WrongAnswer)) throw error;
    return { name, ok: false, detail: `${error.message}.` };
  }
}

/**
 * A faulty wallet, which books twice or ignores rollbacks, ends a whole number of stakes out. One more round corrects that.
 * Any other difference may be someone's play, and is left alone. False if the balance is still not as it was.
 */
async function makeGood(wallet: TestWallet, atFirst: number, stake: number): Promise<boolean> {
  const { balance } = await wallet.balance();
  if (balance === undefined || balance === atFirst) return balance === atFirst;
  const missing = atFirst - balance;
  if (missing % stake !== 0 || Math.abs(missing) > MOST_STAKES_MADE_GOOD * stake) return false;
  const trial = startTrial(wallet);
  const bet = trial.bet(missing < 0 ? -missing : stake);
  if ((await wallet.send(bet)).verdict === "ok") await wallet.send(trial.win(bet, bet.amount + missing));
  else await wallet.send(trial.rollback(bet));
  return (await wallet.balance()).balance === atFirst;
}

/** Plays the cases and takes back what each one moved. It stops where it cannot, or when `isCancelled` says so. */
export async function checkWallet(
  wallet: TestWallet,
  stake: number,
  isCancelled = () => false,
): Promise<Verification | Refusal> {
  const { money, cases } = wallet;
  const { balance } = startTrial(wallet);
  let atFirst = 0;
  const first = await outcomeOf("balance", async () => {
    atFirst = await balance();
    return `The player has ${money(atFirst)}.`;
  });
  if (!first.ok) return { ok: false, checks: [first] };
  if (atFirst < STAKES_NEEDED * stake)
    return refuseField(
      "amount",
      `the player has ${money(atFirst)}, and the cases need ${money(STAKES_NEEDED * stake)}. Fund them, or lower it`,
    );

  const checks = [first];
  const unconfirmed: string[] = [];
  for (const { name, rule, play } of cases) {
    const trial = startTrial(wallet);
    checks.push(await outcomeOf(name, () => play(trial, stake).then(() => rule)));
    unconfirmed.push(...(await trial.undo()));
    if (!(await makeGood(wallet, atFirst, stake)) || isCancelled()) break;
  }
  const unplayed = cases.slice(checks.length - 1).map(({ name }) => name);
  if (unplayed.length > 0) checks.push({ name: "not-played", ok: false, detail: `${unplayed.join(", ")}.` });
  const last = await outcomeOf("balance-kept", async () => {
    const atLast = await balance();
    if (atLast === atFirst) return `The player has ${money(atLast)} again.`;
    const ids = unconfirmed.length > 0 ? `. No rollback was confirmed for ${unconfirmed.join(", ")}` : "";
    throw new WrongAnswer(
      `The player had ${money(atFirst)} and now has ${money(atLast)}. Set that right by hand${ids}`,
    );
  });
  return { ok: last.ok && checks.every(({ ok }) => ok), checks: [...checks, last] };
}
