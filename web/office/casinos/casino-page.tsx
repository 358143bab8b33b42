import type { JSX } from "preact";
import { usePlace } from "../../page/address.ts";
import { Offer } from "../parts/act-dialog.tsx";
import { count, money, titled } from "../parts/format.ts";
import { Empty, PageHeading, Shown } from "../parts/panel.tsx";
import { useMay } from "../parts/roles.ts";
import { useStaff } from "../parts/staff.ts";
import { Tabs } from "../parts/tabs.tsx";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { Connection } from "./connection.tsx";
import { PreviewDialog, ResumeDialog, SuspendDialog } from "./dialogs.tsx";
import { type Casino, Health } from "./health.tsx";
import { type CasinoView, linkToCasino } from "./links.ts";
import { History, Settings } from "./settings-view.tsx";
import { Statement } from "./statement.tsx";
import { Waiting } from "./waiting.tsx";
import { WalletCheckDialog } from "./wallet-check.tsx";

function Actions({ casino: { name, protocol, suspended } }: { casino: Casino }): JSX.Element | null {
  if (protocol === null) return null;
  return (
    <>
      <Offer to="previewPlatform" label="Preview">
        <PreviewDialog platform={name} />
      </Offer>
      <Offer to="checkPlatform" label="Check the wallet">
        <WalletCheckDialog platform={name} protocol={protocol} />
      </Offer>
      {suspended ? (
        <Offer to="resumePlatform" label="Resume" look="primary">
          <ResumeDialog platform={name} />
        </Offer>
      ) : (
        <Offer to="suspendPlatform" label="Suspend" look="danger">
          <SuspendDialog platform={name} />
        </Offer>
      )}
    </>
  );
}

function Views({ casino, protocols }: { casino: Casino; protocols: readonly string[] }): JSX.Element {
  const { query } = usePlace();
  const may = useMay();
  const isOwn = useStaff().casino !== null;
  const { name, retired, suspended, owed } = casino;
  const views: CasinoView[] = ["statement", "stuck", "pending"];
  if (!retired) views.push("connection");
  if (!retired && (isOwn || may("platform"))) views.push("settings");
  views.push("history");
  const view = views.find((each) => each === query.view) ?? "statement";
  const tabs = views.map((each) => ({
    name: titled(each) + (each === "stuck" || each === "pending" ? ` (${count(casino[each])})` : ""),
    href: linkToCasino(name, { view: each }),
    current: each === view,
  }));
  return (
    <>
      {suspended && (
        <div class="notice bad">
          <p>
            <b>Suspended.</b> No game is launched and no round starts. Open rounds finish, and what is owed is sent.
          </p>
        </div>
      )}
      {owed.length > 0 && (
        <p>
          Its wallet has yet to confirm {owed.map(({ amount, currency }) => money(amount, currency)).join(" and ")}.
        </p>
      )}
      <Tabs label="This casino" tabs={tabs} />
      {view === "statement" && <Statement platform={name} />}
      {(view === "stuck" || view === "pending") && <Waiting casino={casino} status={view} />}
      {view === "connection" && <Connection platform={name} />}
      {view === "settings" && <Settings name={name} protocols={protocols} />}
      {view === "history" && <History casino={casino} />}
    </>
  );
}

export function CasinoPage({ name }: { name: string }): JSX.Element {
  const answer = useFresh(useStaff().staff.platforms, [], LIVE_MS);
  const casino = answer.value?.platforms.find((each) => each.name === name);
  return (
    <>
      <PageHeading title={`Casino ${name}`} actions={casino && <Actions casino={casino} />}>
        {casino && <Health casino={casino} />}
      </PageHeading>
      <Shown of={answer}>
        {({ protocols }) =>
          casino ? (
            <Views casino={casino} protocols={protocols} />
          ) : (
            <Empty>There is no casino of this name. One that has just been added shows within seconds.</Empty>
          )
        }
      </Shown>
    </>
  );
}
