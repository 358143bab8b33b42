import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Round } from "../../../client/index.ts";
import { netOwed } from "../../../domain/owed.ts";
import { Action } from "../../page/action.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Loading } from "../../page/problem.tsx";
import { type Column, Facts, Sheet } from "../../page/sheet.tsx";
import { Outcome } from "../../page/task.tsx";
import { useAnswer, useList } from "../../page/use-answer.ts";
import { useGames } from "../../play/game.ts";
import { useSession } from "../../play/session.ts";
import { useI18n } from "../../words/i18n.ts";
import { moneyOf, RoundRecord } from "./round-record.tsx";

const PAGE_SIZE = 20;

function OneRound({ id, checkFirst }: { id: string; checkFirst: boolean }): JSX.Element {
  const { player, wallet } = useSession();
  const { value, error } = useAnswer(() => player.round(id), [id, wallet.owed?.length]);
  if (!value) return <Loading error={error} />;
  return <RoundRecord player={player} round={value.round} withFunds={!wallet.platform} checkFirst={checkFirst} />;
}

function RoundList({ onOpen }: { onOpen(id: string, row: HTMLElement): void }): JSX.Element {
  const { say, money, time } = useI18n();
  const { player, wallet } = useSession();
  const games = useGames();
  const list = useList(player.rounds, PAGE_SIZE, [wallet.owed?.length]);
  const columns: Column<Round>[] = [
    {
      name: say("history.time"),
      cell: (round) => (
        <button type="button" class="link" onClick={(event) => onOpen(round.id, event.currentTarget)}>
          {time(round.startedAt)}
        </button>
      ),
    },
    { name: say("history.game"), cell: (round) => games.nameOf(round.game) },
    { name: say("history.staked"), figure: true, cell: (round) => money(moneyOf(games, round).staked) },
    {
      name: say("history.paid"),
      figure: true,
      cell(round) {
        const owed = netOwed(round.owed);
        if (owed > 0) return say("owed.amount", { amount: money(owed) });
        return round.status === "settled" ? money(moneyOf(games, round).paid ?? 0) : say(`status.${round.status}`);
      },
    },
  ];
  if (!list.items) return <Loading error={list.error} />;
  return (
    <>
      {list.items.length > 0 && <Sheet label={say("history.all")} columns={columns} rows={list.items} />}
      {list.items.length === 0 && !list.more && <p class="muted">{say("history.empty")}</p>}
      {list.more && <Action label={say("shell.more")} onPress={list.more} />}
      <Outcome of={list} />
    </>
  );
}

export function History({ first, onClose }: { first: string | undefined; onClose(): void }): JSX.Element {
  const { say } = useI18n();
  const { wallet } = useSession();
  const [id, setId] = useState(first);
  const list = useRef<HTMLDivElement>(null);
  // The list stays in the page while a round is open, with all that it has loaded.
  const place = useRef<{ scrolled: number; row: HTMLElement } | null>(null);
  function open(roundId: string, row: HTMLElement): void {
    place.current = { scrolled: row.closest("dialog")?.scrollTop ?? 0, row };
    setId(roundId);
  }
  useLayoutEffect(() => {
    const dialog = list.current?.closest("dialog");
    const back = id ? null : place.current;
    (back?.row ?? dialog?.querySelector("button"))?.focus();
    dialog?.scrollTo(0, back?.scrolled ?? 0);
  }, [id]);
  return (
    <Dialog title={say("shell.history")} size={id ? "wide" : undefined} onClose={onClose}>
      {id && <OneRound id={id} checkFirst={!place.current} />}
      {id && <Action label={say("history.all")} onPress={() => setId(undefined)} />}
      <div ref={list} class="stack" hidden={Boolean(id)}>
        {(!id || place.current) && <RoundList onOpen={open} />}
      </div>
      <Facts of={[[say("history.player"), <code key="id">{wallet.playerId}</code>]]} />
    </Dialog>
  );
}
