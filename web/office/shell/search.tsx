import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { CroupierError, type PlayerOverview, type StaffClient } from "../../../client/index.ts";
import { currentPlace, linkTo, usePlace } from "../../page/address.ts";
import { Submit, withValues } from "../../page/field.tsx";
import { Loading } from "../../page/problem.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { Typed } from "../parts/cells.tsx";
import { pasted } from "../parts/format.ts";
import { PageHeading, Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { SimilarIds } from "../player/standing.tsx";

/** It stays on every page with what was typed, and the key `/` leads to it. */
export function SearchBox(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = currentPlace().query.q ?? "";
    const jump = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);
  return (
    <search>
      <form onSubmit={withValues(({ q = "" }) => pasted(q) && location.assign(linkTo(["find"], { q })))}>
        <input
          ref={input}
          name="q"
          aria-label="Player, round or transaction id"
          aria-keyshortcuts="/"
          placeholder="Player, round or transaction"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
        <Submit label="Find" />
      </form>
    </search>
  );
}

/** Text that is no id at all finds nothing, like an id that nobody has. */
function absent(error: unknown): false {
  if (error instanceof CroupierError && (error.code === "not-found" || error.code === "invalid-request")) return false;
  throw error;
}

/** Someone can be excluded or limited before their first visit. */
const hasRecord = ({ known, exclusion, suspended, wallets }: PlayerOverview): boolean =>
  known || suspended || exclusion !== null || wallets.length > 0;

/** A player's id may truly begin or end with a space, so the text is first tried as it came. */
async function addressFor(staff: StaffClient, text: string): Promise<string | null> {
  for (const id of new Set([text, pasted(text)])) {
    if (await staff.player(id).then(hasRecord, absent)) return linkTo(["players", id]);
  }
  // A round's id has no spaces, but a mail may have broken it over two lines.
  const id = text.replace(/[\s\p{Cf}]/gu, "");
  const isRound = (roundId: string): Promise<boolean> => staff.replay(roundId).then(() => true, absent);
  if (await isRound(id)) return linkTo(["rounds", id]);
  const found = await staff.findTransaction(id).catch(absent);
  if (!found) return null;
  const { transaction } = found;
  // The round of a bet that failed may never have begun.
  return (await isRound(transaction.roundId))
    ? linkTo(["rounds", transaction.roundId], { player: transaction.playerId })
    : linkTo(["casinos", transaction.platform, transaction.id]);
}

export function FindPage(): JSX.Element {
  const { staff, casino } = useStaff();
  const { q = "" } = usePlace().query;
  const { value: address, error } = useAnswer(() => addressFor(staff, q), [q]);
  const { value: stranger } = useAnswer(() => staff.player(pasted(q)).catch(absent), [q]);
  useEffect(() => void (address && location.replace(address)), [address]);
  if (address !== null) return <Loading error={error} />;
  return (
    <>
      <PageHeading title="Nothing found" />
      <Panel>
        <p>
          No round or transaction has the id “<Typed text={pasted(q)} />
          ”, and no player with it has ever been seen.
        </p>
        <SimilarIds ids={stranger ? stranger.similarIds : []} />
        <p class="muted">
          Ids are case-sensitive, and a casino’s player has the casino’s name and a colon in front. Players find both
          ids in the game, under History.
        </p>
        {casino === null && (
          <p>
            <a href={linkTo(["players", pasted(q)])}>Open it as a new player</a>, to exclude or limit someone before
            their first visit.
          </p>
        )}
      </Panel>
    </>
  );
}
