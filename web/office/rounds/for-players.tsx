import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replay, Round } from "../../../client/index.ts";
import { escapeControls } from "../../../client/staff/lines.ts";
import { timeline } from "../../../client/staff/timeline.ts";
import { Action } from "../../page/action.tsx";
import { Dialog } from "../../page/dialog.tsx";
import { Choice } from "../../page/field.tsx";
import { Problem } from "../../page/problem.tsx";
import { saveJson, saveText } from "../../page/save.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { Task } from "../../page/task.tsx";
import { useAttempt } from "../../page/use-answer.ts";
import { useGames, type WebGames } from "../../play/game.ts";
import { PlayerLink } from "../parts/cells.tsx";
import { asOptions } from "../parts/filter.tsx";
import { i18nIn } from "../parts/format.ts";
import { Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { clockIn } from "../parts/time.ts";
import { useFresh } from "../parts/use-fresh.ts";
import { playersOf, type StepWallet } from "./replay.tsx";

function replyText(games: WebGames, replay: Replay, { playerId, currency }: StepWallet, timeZone: string): string {
  const { decimals } = i18nIn(currency);
  const lines = timeline(replay, {
    player: playerId,
    timeZone,
    time: clockIn(timeZone),
    money: (amount) => (amount / 10 ** decimals).toLocaleString("en-US", { minimumFractionDigits: decimals }),
    gameOf: ({ game }) => games.get(game),
  });
  return lines.map(escapeControls).join("\n");
}

const fileName = (roundId: string, { seat, playerId }: StepWallet): string =>
  `${roundId}.seat-${seat}.${playerId.replace(/[^\w-]+/g, "_").slice(0, 40)}`;

function ReplyDialog({ roundId, player }: { roundId: string; player: StepWallet }): JSX.Element {
  const { staff, me, open, report } = useStaff();
  const games = useGames();
  const replay = useFresh(() => staff.replay(roundId), [roundId]);
  const [zone, setZone] = useState(me.timeZone);
  const copying = useAttempt();
  const zones = asOptions([...new Set([me.timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])]);
  const copy = (text: string): void =>
    copying.run(() =>
      navigator.clipboard.writeText(text).then(() => {
        open(null);
        report("The reply is copied.");
      }),
    );
  return (
    <Dialog title={`Reply to ${player.playerId}`} size="wide" onClose={() => open(null)}>
      <p class="muted">It names no other player and no staff, and gives no void’s reason.</p>
      <Shown of={replay}>
        {(value) => {
          const text = replyText(games, value, player, zone);
          return (
            <>
              <textarea class="reply" aria-label="Reply text" readOnly rows={18} value={text} />
              <Problem error={copying.error && "The browser would not copy it. Select the text, or download it."} />
              <div class="row">
                <Choice
                  label="The player’s time zone"
                  options={zones}
                  value={zone}
                  onChange={(event) => setZone(event.currentTarget.value)}
                />
                <div class="row ends">
                  <Action label="Download" onPress={() => saveText(`${fileName(roundId, player)}.txt`, `${text}\n`)} />
                  <Action look="button primary" label="Copy" onPress={() => copy(text)} />
                </div>
              </div>
            </>
          );
        }}
      </Shown>
    </Dialog>
  );
}

export function ForPlayers({ replay, round }: { replay: Replay; round: Round }): JSX.Element {
  const { staff, open } = useStaff();
  const save = async (player: StepWallet): Promise<void> =>
    saveJson(`${fileName(round.id, player)}.json`, await staff.evidence(round.id, { playerId: player.playerId }));
  const saveWhole = async (): Promise<void> => saveJson(`${round.id}.staff-only.json`, await staff.evidence(round.id));
  const columns: Column<StepWallet>[] = [
    { name: "Seat", cell: ({ seat }) => seat },
    { name: "Player", cell: ({ playerId, currency }) => <PlayerLink playerId={playerId} currency={currency} /> },
    {
      name: "To send",
      figure: true,
      cell: (player) => (
        <div class="row ends">
          <Action label="Reply text…" onPress={() => open(<ReplyDialog roundId={round.id} player={player} />)} />
          {round.endedAt && <Task label="Player’s evidence" run={() => save(player)} />}
        </div>
      ),
    },
  ];
  return (
    <Panel title="Answer a player">
      <Sheet label="What each player may be sent" columns={columns} rows={playersOf(replay)} />
      {round.endedAt ? (
        <div class="muted">
          These name nobody else. The <Task look="link" label="staff’s evidence" run={saveWhole} /> names every player:
          never send it to one.
        </div>
      ) : (
        <p class="muted">There is evidence once the round has ended.</p>
      )}
    </Panel>
  );
}
