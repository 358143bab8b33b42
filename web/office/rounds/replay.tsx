import type { JSX } from "preact";
import type { Replay, ReplayStep, Round } from "../../../client/index.ts";
import { linkWith, usePlace } from "../../page/address.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { Stepper } from "../../page/stepper.tsx";
import { useGames } from "../../play/game.ts";
import { I18nContext } from "../../words/i18n.ts";
import { PlayerLink } from "../parts/cells.tsx";
import { i18nIn, money } from "../parts/format.ts";
import { Panel } from "../parts/panel.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { StepsList } from "./steps-list.tsx";

export type StepWallet = ReplayStep["wallets"][number];

/** Everyone who has had a bet in the round. */
export const playersOf = ({ steps }: Replay): StepWallet[] => steps.at(-1)?.wallets ?? [];

function change(wallet: StepWallet, pocket: keyof StepWallet["before"]): string {
  if (wallet[pocket] === null) return `Kept by ${wallet.platform}`;
  const [before, after] = [wallet.before[pocket], wallet[pocket]].map((amount) => money(amount, wallet.currency));
  return before === after ? `${after}` : `${before} → ${after}`;
}

const WALLET_COLUMNS: Column<StepWallet>[] = [
  { name: "Seat", cell: ({ seat }) => seat },
  { name: "Player", cell: ({ playerId, currency }) => <PlayerLink playerId={playerId} currency={currency} /> },
  { name: "Balance", figure: true, cell: (wallet) => change(wallet, "balance") },
  { name: "Meter", figure: true, cell: (wallet) => change(wallet, "meter") },
  { name: "In play", figure: true, cell: (wallet) => change(wallet, "inPlay") },
];

interface Props {
  replay: Replay;
  round: Round;
  /** Unless the address names a seat or a player. */
  firstSeat: number;
}

export function ReplayView({ replay, round, firstSeat }: Props): JSX.Element {
  const { query } = usePlace();
  const { seatsOf, withRevealed, Drawn } = useGames().get(round.game);
  const seats = seatsOf(round).map((each) => each.seat);
  const ofPlayer = playersOf(replay).findLast(({ playerId }) => playerId === query.player)?.seat;
  const seat = [Number(query.seat), ofPlayer, firstSeat].find((each) => each && seats.includes(each)) ?? seats[0];
  const last = replay.steps.length - 1;
  const at = replay.steps[Number(query.step) - 1] ? Number(query.step) - 1 : last;
  // The last step is left unnamed, so that the page follows a round that moves on. Back leaves the round.
  const choose = (place: number): void => location.replace(linkWith({ step: place === last ? null : place + 1 }));
  const step = replay.steps[at];
  // A step shows what a bystander saw. Once the round has ended, staff may also see what each player was holding.
  const then = step?.round ?? round;
  const shown = withRevealed && round.endedAt && then.status === "playing" ? withRevealed(then, round) : then;
  const holder = playersOf(replay).findLast((each) => each.seat === seat)?.playerId;
  const owed = round.owed?.filter(({ playerId }) => playerId === holder);
  const tabs = seats.map((each) => ({ name: `Seat ${each}`, href: linkWith({ seat: each }), current: each === seat }));
  return (
    <div class="replay-columns">
      <Panel>
        <Stepper at={at} count={replay.steps.length} onStep={choose} />
        <I18nContext.Provider value={i18nIn(round.currency)}>
          <Drawn round={{ ...shown, owed }} seat={seat} />
        </I18nContext.Provider>
        {seats.length > 1 && <Tabs label="Seats" look="segments" tabs={tabs} />}
        <Sheet label="Wallets at this step" columns={WALLET_COLUMNS} rows={step?.wallets ?? []} />
      </Panel>
      <Panel title="Steps">
        <StepsList replay={replay} at={at} onStep={choose} />
      </Panel>
    </div>
  );
}
