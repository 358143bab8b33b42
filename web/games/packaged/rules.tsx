import type { JSX } from "preact";
import type { PackageListing } from "../../../client/index.ts";
import { Tiles } from "../../page/sheet.tsx";
import { RulesText } from "../../play/rules.tsx";
import { useSession } from "../../play/session.ts";
import { useI18n } from "../../words/i18n.ts";
import { keyOf } from "./game-page.tsx";
import { labelOf, useOwnPage } from "./own-page.ts";
import { largestStake } from "./use-stake.ts";

export function Rules({ listing }: { listing: PackageListing }): JSX.Element | null {
  const i18n = useI18n();
  const { say, money, percent } = i18n;
  const maxStake = largestStake(listing, listing, useSession().games.maxRoundStake);
  const page = useOwnPage(listing.game);
  if (!page) return null;
  const { description, actions, minStake } = listing;
  const actionKeys = actions.flatMap(({ action, label }, place) => {
    const key = keyOf(place);
    return key ? [[key, { en: labelOf(i18n, page, action, label) }] as const] : [];
  });
  return (
    <RulesText
      steps={page.steps?.map((step) => say(step)) ?? description.split("\n").filter(Boolean)}
      returns={[[say("game.ofStake"), percent(listing.return)]]}
      aboutReturns="game.statedReturn"
      abandoned="game.abandoned"
      keys={[["Enter", { en: labelOf(i18n, page, "bet", say("game.bet")) }], ...actionKeys]}
    >
      <Tiles of={[[say("game.stakes"), `${money(minStake)} – ${money(maxStake)}`]]} />
    </RulesText>
  );
}
