import type { JSX } from "preact";
import type { DeucesWildRound } from "../../../client/index.ts";
import { deucesWildCategory } from "../../../domain/games/deuces-wild/category.ts";
import { dealtHand, drawnHand } from "../../../domain/games/deuces-wild/layout.ts";
import { narrate } from "../../../domain/games/deuces-wild/narrate.ts";
import { coinsWon, deucesWildRules } from "../../../domain/games/deuces-wild/rules.ts";
import type { WebGame } from "../../play/game.ts";
import { RulesText } from "../../play/rules.tsx";
import { useOffer, useSession } from "../../play/session.ts";
import type { Phrase } from "../../words/catalogue.ts";
import { duration } from "../../words/duration.ts";
import { useI18n } from "../../words/i18n.ts";
import { MachinePage } from "./machine-page.tsx";
import { MachineScreen } from "./machine-screen.tsx";
import { PayTable } from "./pay-table.tsx";

const STEPS = ["deuces.rules.step1", "deuces.rules.step2"] as const;
const KEYS = [
  ["B, M", "deuces.betOne", "deuces.betMax"],
  ["Enter", "deuces.deal", "deuces.draw"],
  ["1 – 5", "deuces.hold", "deuces.release"],
] as const;

function Rules(): JSX.Element {
  const { say, percent, language } = useI18n();
  const { games, wallet } = useSession();
  const idle = duration(language, games.clocks.machineIdleSeconds);
  const steps: Phrase[] = wallet.platform
    ? ["deuces.fromBalance", ...STEPS]
    : ["deuces.insertStep", ...STEPS, "deuces.coinsOutStep"];
  const offer = useOffer("deuces-wild");
  return (
    <RulesText
      steps={steps.map((step) => say(step, { idle }))}
      returns={offer.returns.map((line) => [say("deuces.coins", { coins: line.coins }), percent(line.return)])}
      abandoned={"deuces.abandoned"}
      keys={wallet.platform ? KEYS : [...KEYS, ["C", "deuces.coinsOut"]]}
    >
      <PayTable rules={deucesWildRules(offer.rulesVersion)} coins={0} lit={null} />
    </RulesText>
  );
}

export const deucesWild: WebGame<DeucesWildRound> = {
  name: "Deuces Wild",
  tabs: [{ path: "deuces-wild", name: { en: "Deuces Wild" }, Page: MachinePage, Rules }],
  seatsOf: (hand) => [{ ...hand, seat: 1, you: true, staked: hand.freeRound ? 0 : hand.staked }],
  narrate,
  Drawn: ({ round }) => (
    <div class="screen-alone">
      <MachineScreen rules={deucesWildRules(round.rulesVersion)} coins={round.coins} round={round} />
    </div>
  ),
  framesOf({ say }, hand) {
    const dealt = { ...hand, status: "playing", cards: hand.dealt, category: deucesWildCategory(hand.dealt) } as const;
    return [
      { round: { ...dealt, held: [] }, caption: say("history.dealt") },
      ...(hand.decisions.some(({ action }) => action === "advice")
        ? [{ round: { ...dealt, held: [] }, caption: say("history.advised") }]
        : []),
      { round: dealt, caption: say(hand.decisions.at(-1)?.by === "system" ? "shell.byClock" : "deuces.holdsChosen") },
    ];
  },
  termsOf: ({ say, money, number }, { coinValue, coins }) => [
    [say("deuces.coinValue"), money(coinValue)],
    [say("deuces.coinsBet"), number(coins)],
  ],
  check(hand, deck) {
    const dealt = hand.dealt.join() === dealtHand(deck).join();
    if (hand.paid === null) return { cards: dealt };
    const drawn = drawnHand(deck, hand.held);
    const coins = coinsWon(deucesWildRules(hand.rulesVersion), deucesWildCategory(drawn), hand.coins);
    return { cards: dealt && hand.cards.join() === drawn.join(), payout: hand.paid === coins * hand.coinValue };
  },
};
