import type { JSX } from "preact";
import type { Grant } from "../../../client/index.ts";
import { Choice, Input } from "../../page/field.tsx";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { useGames } from "../../play/game.ts";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { AmountField, amountIn } from "../parts/amount-field.tsx";
import { Time } from "../parts/cells.tsx";
import { count, money, NONE, pasted } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { minuteFor } from "../parts/time.ts";
import { useFresh } from "../parts/use-fresh.ts";
import { confirmed, type OfWallet, PlayerDialog } from "./player-dialog.tsx";

export function GrantDialog(of: OfWallet): JSX.Element {
  const { staff, catalogue } = useStaff();
  const { nameOf } = useGames();
  const { player, currency } = of;
  const games = catalogue.games.filter(({ freeRounds }) => freeRounds).map(({ game }) => [game, nameOf(game)] as const);
  async function act({ values, why, options }: Filled): Promise<string> {
    const terms = {
      game: values.game ?? "",
      count: Number(values.count),
      stake: amountIn(values.stake, currency),
      expiresAt: minuteFor(values.expiresAt ?? "", "later").replace(/Z$/, ":00Z"),
      reference: pasted(values.reference ?? ""),
    };
    const wallet = { playerId: player.playerId, currency };
    const { grant } = await staff.grantFreeRounds(wallet, { ...terms, ...why, ...confirmed(player) }, options);
    return `This reference has granted ${count(grant.count)} free rounds, with ${count(grant.left)} left.`;
  }
  return (
    <PlayerDialog {...of} title={`Grant free rounds to ${player.playerId}`} confirm="Grant" act={act}>
      <div class="fields">
        <Choice label="Game" name="game" options={games} required />
        <Input label="Rounds" name="count" type="number" min={1} max={10_000} required />
        <AmountField label="Stake of each" name="stake" currency={currency} />
        <Input label="Expires" name="expiresAt" type="datetime-local" required />
        <Input label="Reference, which grants only once" name="reference" required maxLength={128} autocomplete="off" />
      </div>
      <p class="muted">What they win is real money, and is booked apart from revenue.</p>
    </PlayerDialog>
  );
}

function CancelDialog({ grant }: { grant: Grant }): JSX.Element {
  const { staff } = useStaff();
  async function act({ why, options }: Filled): Promise<string> {
    const { status } = (await staff.cancelFreeRounds(grant.id, why, options)).grant;
    return `These free rounds are ${status}.`;
  }
  return (
    <ActDialog title="Cancel these free rounds" confirm="Take them away" danger act={act}>
      <p>The {count(grant.left)} that are left go. A hand in play finishes, and the player keeps what was won.</p>
    </ActDialog>
  );
}

/** A wallet's unfinished grants. A casino's are cancelled there. */
export function Grants({ player, currency }: OfWallet): JSX.Element | null {
  const { staff } = useStaff();
  const { nameOf } = useGames();
  const answer = useFresh(() => staff.freeRounds(player.playerId), [player.playerId]);
  const rows = answer.value?.items.filter((grant) => grant.currency === currency) ?? [];
  const isOurs = !player.wallets.some(({ platform }) => platform);
  const columns: Column<Grant>[] = [
    { name: "Free rounds", cell: ({ game }) => nameOf(game) },
    { name: "Reference", cell: ({ reference }) => reference },
    { name: "Stake", figure: true, cell: ({ stake }) => money(stake, currency) },
    { name: "Left", figure: true, cell: (grant) => `${count(grant.left)} of ${count(grant.count)}` },
    { name: "Won", figure: true, cell: ({ won, held }) => money(won, currency) + (held ? ", held" : "") },
    { name: "Expires", cell: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : NONE) },
    {
      name: "Actions",
      figure: true,
      cell: (grant) =>
        isOurs &&
        grant.status === "active" && (
          <Offer to="cancelFreeRounds" label="Cancel">
            <CancelDialog grant={grant} />
          </Offer>
        ),
    },
  ];
  return rows.length > 0 ? <Sheet label="free rounds" columns={columns} rows={rows} /> : null;
}
