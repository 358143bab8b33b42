import type { JSX } from "preact";
import { type Column, Sheet } from "../page/sheet.tsx";
import type { List } from "../page/use-answer.ts";
import { Loading, Problem } from "./desk.tsx";

interface Props<Item> {
  /** In the plural. */
  what: string;
  list: List<Item>;
  columns: readonly Column<Item>[];
}

export function Listing<Item>({ what, list: { items, error, more }, columns }: Props<Item>): JSX.Element {
  if (!items) return <Loading error={error} />;
  return (
    <>
      {items.length > 0 && <Sheet label={what} columns={columns} rows={items} />}
      {items.length === 0 && !more && <p class="muted">No {what} were found.</p>}
      <Problem error={error} />
      {more && (
        <button type="button" class="button" onClick={more}>
          More {what}
        </button>
      )}
    </>
  );
}

const TONES: Record<string, string> = {
  settled: "good",
  done: "good",
  ok: "good",
  overpaying: "bad",
  underpaying: "bad",
  voided: "bad",
  failed: "bad",
};

export function Status({ of }: { of: string }): JSX.Element {
  return <span class={`badge ${TONES[of] ?? "muted"}`}>{of.replaceAll("-", " ")}</span>;
}
