import type { ComponentChildren, JSX } from "preact";

export interface Column<Row> {
  name: string;
  cell(row: Row): ComponentChildren;
  figure?: boolean;
  /** If any column has one, the sheet ends in a row of totals. */
  total?(rows: readonly Row[]): ComponentChildren;
}

interface Props<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

export function Sheet<Row>({ label, columns, rows }: Props<Row>): JSX.Element {
  const classOf = ({ figure }: Column<Row>): string | undefined => (figure ? "figure" : undefined);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table wider than the screen must scroll by keyboard
    <section class="scroller" aria-label={label} tabIndex={0}>
      <table class="sheet">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.name} scope="col" class={classOf(column)}>
                {column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column.name} class={classOf(column)} data-label={column.name}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        {columns.some(({ total }) => total) && (
          <tfoot>
            <tr>
              <th scope="row">Total</th>
              {columns.slice(1).map((column) => (
                <td key={column.name} class={classOf(column)} data-label={column.name}>
                  {column.total?.(rows)}
                </td>
              ))}
            </tr>
          </tfoot>
        )}
      </table>
    </section>
  );
}

export type Pairs = readonly (readonly [name: string, value: ComponentChildren])[];

/** Figures in boxes. */
export function Tiles({ of }: { of: Pairs }): JSX.Element {
  return (
    <dl class="tiles">
      {of.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Facts({ of }: { of: Pairs }): JSX.Element {
  return (
    <dl class="facts">
      {of.flatMap(([name, value]) => [<dt key={name}>{name}</dt>, <dd key={`${name}:`}>{value}</dd>])}
    </dl>
  );
}
