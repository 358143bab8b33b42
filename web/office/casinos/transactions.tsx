import type { JSX } from "preact";
import type { PlatformTransaction } from "../../../client/index.ts";
import { linkTo } from "../../page/address.ts";
import type { Column } from "../../page/sheet.tsx";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { PlayerLink, RoundLink, Status, Typed } from "../parts/cells.tsx";
import { Mistake } from "../parts/explain.ts";
import { money, spaced, titled } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { dayAndTime } from "../parts/time.ts";

type Props = { transaction: PlatformTransaction };

const CAUSES = {
  restore: "Held after a restore",
  "settled-by-hand": "What it refers to was settled by hand",
  "after-unconfirmed": "The casino did not confirm the rollback before it",
  "winnings-sent": "A free round was voided after its grant's winnings were sent",
  "also-settled-by-hand": "The casino booked it while it was being settled by hand",
} as const;

/** A bet is never sent twice. One that is pending is over in seconds, and only one held by a restore can be given up. */
const canResolve = ({ type, status }: PlatformTransaction): boolean =>
  status === "stuck" || (status === "pending" && type !== "bet");
const canRetry = (transaction: PlatformTransaction): boolean =>
  canResolve(transaction) && (transaction.type !== "bet" || transaction.cause === "restore");

/** A retry that leaves the transaction waiting has failed, though the request was carried out. */
function outcomeOf({ type, status, lastAnswer }: PlatformTransaction): string {
  if (status !== "stuck" && status !== "pending") return `The ${type} is ${spaced(status)}.`;
  throw new Mistake(`The retry failed, and the ${type} is still ${status}. Last answer: ${lastAnswer ?? "none"}.`);
}

function Summary({ transaction: { id, type, amount, currency, playerId } }: Props): JSX.Element {
  return (
    <p>
      A {type} of <b>{money(amount, currency)}</b> for <Typed text={playerId} />. The casino knows it as{" "}
      <code>{id}</code>.
    </p>
  );
}

function RetryDialog({ transaction }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.retryTransaction(transaction, why, options).then((answer) => outcomeOf(answer.transaction));
  return (
    <ActDialog title="Retry a transaction" confirm="Retry" act={act}>
      <Summary transaction={transaction} />
      <p>
        {transaction.type === "bet"
          ? "The bet is given up, and the casino is asked to roll it back."
          : "It keeps its id, so a casino that has booked it does not book it twice."}
      </p>
    </ActDialog>
  );
}

function ResolveDialog({ transaction }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.resolveTransaction(transaction, why, options).then(() => "The transaction is recorded as settled by hand.");
  return (
    <ActDialog title="Resolve a transaction" confirm="It is settled by hand" danger act={act}>
      <Summary transaction={transaction} />
      <p>It will never be sent again, and no money moves. Do this only once the casino has put the wallet right.</p>
    </ActDialog>
  );
}

export const TRANSACTION_COLUMNS: Column<PlatformTransaction>[] = [
  {
    name: "Transaction",
    cell: ({ id, platform, type, createdAt }) => (
      <>
        {titled(type)}
        <small class="unbroken">{dayAndTime(createdAt)}</small>
        <small>
          <a class="id" href={linkTo(["casinos", platform, id])}>
            {id}
          </a>
        </small>
      </>
    ),
  },
  { name: "Status", cell: ({ status }) => <Status of={status} /> },
  { name: "Player", cell: ({ playerId, currency }) => <PlayerLink playerId={playerId} currency={currency} /> },
  { name: "Round", cell: ({ roundId, playerId }) => <RoundLink id={roundId} player={playerId} /> },
  { name: "Amount", figure: true, cell: ({ amount, currency }) => money(amount, currency) },
  { name: "Tries", figure: true, cell: ({ attempts }) => attempts },
  { name: "Last answer", cell: ({ lastAnswer, cause }) => <Typed text={cause ? CAUSES[cause] : lastAnswer} /> },
  {
    name: "Actions",
    figure: true,
    cell: (transaction) => (
      <div class="row ends">
        {canRetry(transaction) && (
          <Offer to="retryTransaction" label="Retry">
            <RetryDialog transaction={transaction} />
          </Offer>
        )}
        {canResolve(transaction) && (
          <Offer to="resolveTransaction" label="Resolve" look="danger">
            <ResolveDialog transaction={transaction} />
          </Offer>
        )}
      </div>
    ),
  },
];
