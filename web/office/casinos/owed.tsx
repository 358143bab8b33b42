import type { JSX } from "preact";
import type { Owed } from "../../../client/index.ts";
import { owedSentence } from "../../../client/staff/lines.ts";
import { linkTo } from "../../page/address.ts";
import { RoundLink, Typed } from "../parts/cells.tsx";
import { money } from "../parts/format.ts";
import { zonedTime } from "../parts/time.ts";

type Props = { owed: readonly Owed[] | undefined };

const linkOf = ({ platform, transactionId }: Owed): string => linkTo(["casinos", platform, transactionId]);

const FATES: Record<Owed["type"], string> = {
  win: "owed",
  refund: "owed",
  "voided-win": "to take back",
  "unplayed-bet": "perhaps owed",
};

/** For a cell of a list. */
export function OwedLinks({ owed = [] }: Props): JSX.Element {
  return (
    <>
      {owed.map((each) => (
        <small key={each.transactionId}>
          <a href={linkOf(each)}>
            {money(each.amount, each.currency)} {FATES[each.type]}
          </a>
        </small>
      ))}
    </>
  );
}

export function OwedNotice({ owed = [], hasMore }: Props & { hasMore?: boolean }): JSX.Element | null {
  if (owed.length === 0 && !hasMore) return null;
  return (
    <div class="notice bad owed">
      <div>
        {owed.map((each) => (
          <p key={each.transactionId}>
            <Typed text={owedSentence(each, money(each.amount, each.currency))} />{" "}
            <a href={linkOf(each)}>The transaction</a> is {each.status}. It is from {zonedTime(each.since)}, in round{" "}
            <RoundLink id={each.roundId} player={each.playerId} />.
          </p>
        ))}
        {hasMore && <p>More is waiting. The Casinos page lists all of this player’s transactions.</p>}
      </div>
    </div>
  );
}
