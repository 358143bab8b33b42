import type { JSX } from "preact";
import { Action } from "./action.tsx";
import { Loading } from "./problem.tsx";
import { type Column, Sheet } from "./sheet.tsx";
import { Outcome } from "./task.tsx";
import type { List } from "./use-answer.ts";

interface Props<Item> {
  /** In the plural. */
  what: string;
  list: List<Item>;
  columns: readonly Column<Item>[];
  /** Texts for an empty list and for the button, in place of the English ones. */
  none?: string;
  more?: string;
}

export function Listing<Item>({ what, list, columns, none, more }: Props<Item>): JSX.Element {
  if (!list.items) return <Loading error={list.error} />;
  return (
    <>
      {list.items.length > 0 && <Sheet label={what} columns={columns} rows={list.items} />}
      {list.items.length === 0 && !list.more && <p class="muted">{none ?? `No ${what} were found.`}</p>}
      {list.more && <Action label={more ?? `More ${what}`} onPress={list.more} />}
      <Outcome of={list} />
    </>
  );
}
