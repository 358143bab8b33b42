import type { JSX } from "preact";
import type { Page } from "../../../client/index.ts";
import { linkWith, usePlace } from "../../page/address.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { type Ask, filledPage } from "../../page/use-answer.ts";
import { Empty, Shown } from "./panel.tsx";
import { useFresh } from "./use-fresh.ts";

const PAGE_SIZE = 25;

interface Props<Item> {
  /** In the plural. */
  what: string;
  ask: Ask<Item>;
  inputs: readonly unknown[];
  columns: readonly Column<Item>[];
  everyMs?: number | ((page: Page<Item>) => number | undefined) | undefined;
}

/** A list whose place is in the address. */
export function Paged<Item>({ what, ask, inputs, columns, everyMs }: Props<Item>): JSX.Element {
  const start = usePlace().query.cursor;
  const answer = useFresh(() => filledPage(ask, PAGE_SIZE, start), [...inputs, start], everyMs);
  const next = answer.value?.cursor;
  const none = next ? `No ${what} so far. There is more to search.` : `No ${start ? "more " : ""}${what} were found.`;
  return (
    <>
      <Shown of={answer}>
        {({ items }) =>
          items.length > 0 ? <Sheet label={what} columns={columns} rows={items} /> : <Empty>{none}</Empty>
        }
      </Shown>
      {(start || next) && (
        <div class="row ends">
          {start && (
            <a class="button" href={linkWith({ cursor: null })}>
              First page
            </a>
          )}
          {next && (
            <a class="button" href={linkWith({ cursor: next })}>
              Next page
            </a>
          )}
        </div>
      )}
    </>
  );
}
