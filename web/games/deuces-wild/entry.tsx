import type { JSX } from "preact";
import type { DeucesWildRound } from "../../../client/index.ts";
import { deucesWildCategory } from "../../../domain/games/deuces-wild/category.ts";
import { dealtHand, drawnHand } from "../../../domain/games/deuces-wild/layout.ts";
import { narrate } from "../../../domain/games/deuces-wild/narrate.ts";
import { coinsWon, deucesWildRules } from "../../../domain/games/deuces-wild/rules.ts";
import type { WebGame } from "../../play/game.ts";
import { RulesText } from "../../play/rules.tsx";
import { useOffer, useSession } from "../../play/session.ts";
import { duration } from "../../words/duration.ts";
import { HISTORY } from "../../words/history.ts";
import { SHELL } from "../../words/shell.ts";
import { useI18n } from "../../words/speech.ts";
import { MachinePage } from "./machine-page.tsx";
import { MachineScreen } from "./machine-screen.tsx";
import { PayTable } from "./pay-table.tsx";
import { MACHINE, NAME, STEPS } from "./words.ts";

const KEYS = [
  ["B, M", MACHINE.betOne, MACHINE.betMax],
  ["Enter", MACHINE.deal, MACHINE.draw],
  ["1 – 5", MACHINE.hold, MACHINE.release],
] as const;

function Rules(): JSX.Element {
  const { say, percent, language } = useI18n();
  const { games, wallet } = useSession();
  const idle = duration(language, games.clocks.machineIdleSeconds);
  const steps = wallet.platform
    ? [MACHINE.fromBalance, ...STEPS]
    : [MACHINE.insertStep, ...STEPS, MACHINE.coinsOutStep];
  const offer = useOffer("deuces-wild");
  return (
    <RulesText
      steps={steps.map((step) => say(step, { idle }))}
      returns={offer.returns.map((line) => [say(MACHINE.coins, { coins: line.coins }), percent(line.return)])}
      abandoned={MACHINE.abandoned}
      keys={wallet.platform ? KEYS : [...KEYS, ["C", MACHINE.coinsOut]]}
    >
      <PayTable rules={deucesWildRules(offer.rulesVersion)} coins={0} lit={null} />
    </RulesText>
  );
}

export const deucesWild: WebGame<DeucesWildRound> = {
  name: NAME,
  tabs: [{ path: "deuces-wild", name: [NAME, NAME, NAME, NAME], Page: MachinePage, Rules }],
  seatsOf: (hand) => [{ ...hand, seat: 1, you: true }],
  narrate,
  Drawn: ({ round }) => (
    <div class="screen-alone">
      <MachineScreen rules={deucesWildRules(round.rulesVersion)} coins={round.coins} round={round} />
    </div>
  ),
  framesOf({ say }, hand) {
    const dealt = { ...hand, status: "playing", cards: hand.dealt, category: deucesWildCategory(hand.dealt) } as const;
    return [
      { round: { ...dealt, held: [] }, caption: say(HISTORY.dealt) },
      ...(hand.decisions.some(({ action }) => action === "advice")
        ? [{ round: { ...dealt, held: [] }, caption: say(HISTORY.advised) }]
        : []),
      { round: dealt, caption: say(hand.decisions.at(-1)?.by === "system" ? SHELL.byClock : MACHINE.holdsChosen) },
    ];
  },
  termsOf: ({ say, money, number }, { coinValue, coins }) => [
    [say(MACHINE.coinValue), money(coinValue)],
    [say(MACHINE.coinsBet), number(coins)],
  ],
  check(hand, deck) {
    const dealt = hand.dealt.join() === dealtHand(deck).join();
    if (hand.paid === null) return { cards: dealt };
    const drawn = drawnHand(deck, hand.held);
    const coins = coinsWon(deucesWildRules(hand.rulesVersion), deucesWildCategory(drawn), hand.coins);
    return { cards: dealt && hand.cards.join() === drawn.join(), payout: hand.paid === coins * hand.coinValue };
  },
};
