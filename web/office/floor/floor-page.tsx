import type { JSX } from "preact";
import type { ListedRound, Page, PlatformTransaction, StaffClient } from "../../../client/index.ts";
import { linkTo } from "../../page/address.ts";
import { type Column, Sheet } from "../../page/sheet.tsx";
import { filledPage } from "../../page/use-answer.ts";
import { linkToCasino } from "../casinos/links.ts";
import { TRANSACTION_COLUMNS } from "../casinos/transactions.tsx";
import { EVENT_COLUMNS } from "../events/columns.tsx";
import { count, lasting } from "../parts/format.ts";
import { Empty, PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { OPEN_COLUMNS } from "../rounds/columns.tsx";
import { OfferVoid } from "../rounds/void-dialog.tsx";
import { isFailing, WEBHOOK_COLUMNS } from "../system/webhooks.tsx";
import { OfferOpenTable, TABLE_COLUMNS } from "../tables/columns.tsx";
import { SwitchList } from "./switches.tsx";
import "./floor-page.css";

/** The floor reads no more of any list, however busy the casino is. */
const MOST_COUNTED = 20;
const MOST_SHOWN = 8;
const SLOW_MS = 60_000;
/** A commit should be in the log within a minute. */
const LATE_SECONDS = 60;

type Answer<Value> = { value?: Value | undefined; error?: unknown };

const ROUND_COLUMNS: Column<ListedRound>[] = [
  ...OPEN_COLUMNS,
  { name: "Actions", figure: true, cell: (round) => <OfferVoid round={round} /> },
];

type Waiting = Record<"stuck" | "pending", Page<PlatformTransaction>>;

/** The oldest waiting transactions. Only casinos that have some are asked, since there may be hundreds. */
async function waitingAtCasinos(staff: StaffClient): Promise<Waiting> {
  const { platforms } = await staff.platforms();
  async function oldest(status: keyof Waiting): Promise<Page<PlatformTransaction>> {
    const fullest = platforms.filter((casino) => casino[status] > 0).sort((a, b) => b[status] - a[status]);
    const pages = await Promise.all(
      fullest.slice(0, MOST_COUNTED).map(({ name }) => staff.transactions(name, { status, limit: MOST_COUNTED })),
    );
    const items = pages.flatMap((page) => page.items).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
    const cursor = pages.find((page) => page.cursor)?.cursor ?? fullest[MOST_COUNTED]?.name ?? null;
    return { items, cursor };
  }
  const [stuck, pending] = await Promise.all([oldest("stuck"), oldest("pending")]);
  return { stuck, pending };
}

/** To the one casino that has these transactions, or else to the list. */
function linkToWaiting(page: Page<PlatformTransaction> | undefined, view: keyof Waiting): string {
  const [only, ...others] = new Set(page?.items.map(({ platform }) => platform));
  return only && others.length === 0 ? linkToCasino(only, { view }) : linkTo(["casinos"]);
}

/** Every transaction is pending for a moment. These have been sent, and the casino has not confirmed them. */
function failingOf({ items, cursor }: Page<PlatformTransaction>): Page<PlatformTransaction> {
  const failing = items.filter(({ attempts }) => attempts > 0);
  return { items: failing, cursor: failing.length > 0 ? cursor : null };
}

interface GaugeProps<Value> {
  name: string;
  href: string;
  of: Answer<Value>;
  text(value: Value): string;
  alarming?(value: Value): boolean;
}

function Gauge<Value>({ name, href, of: { value, error }, text, alarming }: GaugeProps<Value>): JSX.Element {
  return (
    <a href={href} data-alarming={Boolean(error) || (value && alarming?.(value)) || undefined}>
      <span>{name}</span> <b>{error ? "Unknown" : value ? text(value) : "…"}</b>
    </a>
  );
}

const sizeOf = ({ items, cursor }: Page<unknown>): string => `${count(items.length)}${cursor ? "+" : ""}`;
const hasAny = ({ items }: Page<unknown>): boolean => items.length > 0;

interface ListProps<Item> {
  what: string;
  /** Of the whole list. */
  href: string;
  of: Answer<Page<Item>>;
  columns: readonly Column<Item>[];
  action?: JSX.Element;
}

function ShortList<Item>({ what, href, of, columns, action }: ListProps<Item>): JSX.Element {
  const actions = (
    <>
      <a href={href} aria-label={`See all ${what.toLowerCase()}`}>
        See all
      </a>
      {action}
    </>
  );
  return (
    <Panel title={what} actions={actions}>
      <Shown of={of}>
        {({ items }) =>
          items.length > 0 ? (
            <Sheet label={what.toLowerCase()} columns={columns} rows={items.slice(0, MOST_SHOWN)} />
          ) : (
            <Empty>There are none.</Empty>
          )
        }
      </Shown>
    </Panel>
  );
}

export function FloorPage(): JSX.Element {
  const { staff, platforms, casino } = useStaff();
  const isDeployment = casino === null;
  /** Asks for nothing on behalf of a casino's own staff. */
  const ifAllowed =
    <Value,>(ask: () => Promise<Value>) =>
    async () =>
      isDeployment ? ask() : undefined;
  const rounds = useFresh(
    () => filledPage((page) => staff.allRounds({ status: "open", ...page }), MOST_COUNTED),
    [],
    LIVE_MS,
  );
  const tables = useFresh(
    ifAllowed(() => filledPage(staff.tables, MOST_COUNTED)),
    [],
    LIVE_MS,
  );
  const events = useFresh(() => filledPage(staff.significantEvents, MOST_SHOWN), [], LIVE_MS);
  const switches = useFresh(ifAllowed(staff.games), [], LIVE_MS);
  const waiting = useFresh(() => waitingAtCasinos(staff), [], LIVE_MS);
  const stuck = { ...waiting, value: waiting.value?.stuck };
  const retried = { ...waiting, value: waiting.value && failingOf(waiting.value.pending) };
  const failing = useFresh(
    async () => ({ items: (await staff.webhooks()).items.filter(isFailing), cursor: null }),
    [],
    LIVE_MS,
  );
  const log = useFresh(ifAllowed(staff.log), [], LIVE_MS);
  const software = useFresh(ifAllowed(staff.software), [], SLOW_MS);
  const [toRounds, toTables, toSystem] = [
    linkTo(["rounds"], { status: "open" }),
    linkTo(["tables"]),
    linkTo(["system"]),
  ];
  const toStuck = linkToWaiting(stuck.value, "stuck");
  const toRetried = linkToWaiting(retried.value, "pending");
  return (
    <>
      <PageHeading title="Floor" />
      {switches.value?.play.enabled === false && (
        <div class="notice bad">
          <b>All play is switched off. No new round can start.</b>
        </div>
      )}
      {software.value?.status === "unapproved" && (
        <div class="notice bad">
          <b>The running software or its settings are not the approved ones.</b>
          <a href={toSystem}>See the digests</a>
        </div>
      )}
      <div class="gauges">
        <Gauge name="Open rounds" href={toRounds} of={rounds} text={sizeOf} />
        {isDeployment && <Gauge name="Open tables" href={toTables} of={tables} text={sizeOf} />}
        {platforms.length > 0 && (
          <>
            <Gauge name="Stuck transactions" href={toStuck} of={stuck} text={sizeOf} alarming={hasAny} />
            <Gauge name="Failing transactions" href={toRetried} of={retried} text={sizeOf} alarming={hasAny} />
          </>
        )}
        <Gauge name="Failing webhooks" href={toSystem} of={failing} text={sizeOf} alarming={hasAny} />
        {isDeployment && (
          <Gauge
            name="The log’s lag"
            href={toSystem}
            of={log}
            text={({ lagSeconds }) => lasting(lagSeconds)}
            alarming={({ lagSeconds }) => lagSeconds > LATE_SECONDS}
          />
        )}
      </div>
      {isDeployment && <Shown of={switches}>{(value) => <SwitchList switches={value} />}</Shown>}
      {stuck.value && hasAny(stuck.value) && (
        <ShortList what="Stuck transactions" href={toStuck} of={stuck} columns={TRANSACTION_COLUMNS} />
      )}
      {retried.value && hasAny(retried.value) && (
        <ShortList what="Failing transactions" href={toRetried} of={retried} columns={TRANSACTION_COLUMNS} />
      )}
      {failing.value && hasAny(failing.value) && (
        <ShortList what="Failing webhooks" href={toSystem} of={failing} columns={WEBHOOK_COLUMNS} />
      )}
      <ShortList what="Open rounds" href={toRounds} of={rounds} columns={ROUND_COLUMNS} />
      {isDeployment && (
        <ShortList what="Tables" href={toTables} of={tables} columns={TABLE_COLUMNS} action={<OfferOpenTable />} />
      )}
      <ShortList what="Significant events" href={linkTo(["events"])} of={events} columns={EVENT_COLUMNS} />
    </>
  );
}
