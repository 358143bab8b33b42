import type { JSX } from "preact";
import type { Currency, Table } from "../../../client/index.ts";
import { linkTo } from "../../page/address.ts";
import type { Column } from "../../page/sheet.tsx";
import { Offer } from "../parts/act-dialog.tsx";
import { Status, Typed } from "../parts/cells.tsx";
import { money } from "../parts/format.ts";
import { ChangeTableDialog, CloseTableDialog, OpenTableDialog } from "./table-dialogs.tsx";

const range = (least: number, most: number, currency: Currency): string =>
  `${money(least, currency)} – ${money(most, currency)}`;

export const TABLE_COLUMNS: Column<Table>[] = [
  {
    name: "Table",
    cell: ({ name, id, platforms }) => (
      <>
        <Typed text={name} />
        <small class="id">{id}</small>
        {platforms && <small>Only for {platforms.join(", ")}</small>}
      </>
    ),
  },
  { name: "Status", cell: ({ closed }) => <Status of={closed ? "closed" : "open"} /> },
  {
    name: "Seats taken",
    figure: true,
    cell: ({ seats }) => `${seats.filter(({ taken }) => taken).length} of ${seats.length}`,
  },
  { name: "Ante", cell: ({ limits, currency }) => range(limits.minAnte, limits.maxAnte, currency) },
  { name: "Bonus", cell: ({ limits, currency }) => range(limits.minBonus, limits.maxBonus, currency) },
  {
    name: "Seconds",
    cell: ({ bettingSeconds, actionSeconds, waitSeconds }) =>
      `bet ${bettingSeconds}, act ${actionSeconds}${waitSeconds ? `, wait ${waitSeconds}` : ""}`,
  },
  {
    name: "Seeds withheld",
    figure: true,
    cell: ({ withheldSeeds: { cancelled, rounds } }) => `${cancelled} of ${rounds} rounds`,
  },
  {
    name: "Actions",
    figure: true,
    cell: (table) => (
      <div class="row ends">
        <a class="button" href={linkTo(["rounds"], { tableId: table.id })}>
          Rounds
        </a>
        {!table.closed && (
          <>
            <Offer to="changeTable" label="Change">
              <ChangeTableDialog table={table} />
            </Offer>
            <Offer to="closeTable" label="Close" look="danger">
              <CloseTableDialog table={table} />
            </Offer>
          </>
        )}
      </div>
    ),
  },
];

export function OfferOpenTable({ currency }: { currency?: Currency | undefined }): JSX.Element {
  return (
    <Offer to="openTable" label="Open a table" look="primary">
      <OpenTableDialog initial={currency} />
    </Offer>
  );
}
