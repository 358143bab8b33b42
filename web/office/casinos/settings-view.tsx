import type { JSX } from "preact";
import type { PlatformChange } from "../../../client/index.ts";
import { linkTo } from "../../page/address.ts";
import { type Column, Facts } from "../../page/sheet.tsx";
import { changesIn } from "../events/changes.ts";
import { Offer } from "../parts/act-dialog.tsx";
import { Time, Typed } from "../parts/cells.tsx";
import { titled } from "../parts/format.ts";
import { Paged } from "../parts/paged.tsx";
import { Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";
import type { Casino } from "./health.tsx";
import { fieldsOf, OTHERS, textsOf } from "./settings.ts";
import { SettingsDialog } from "./settings-dialog.tsx";

function SettingFacts({ settings }: { settings: Record<string, unknown> }): JSX.Element {
  const texts = textsOf(settings);
  const given = [...fieldsOf(settings.protocol), OTHERS].filter(({ path }) => texts[path]);
  return (
    <Facts
      of={given.map(({ path, label }) => [
        label.replace(/,.*/, ""),
        <code key={path} class="user-text">
          {texts[path]?.trim()}
        </code>,
      ])}
    />
  );
}

export function Settings({ name, protocols }: { name: string; protocols: readonly string[] }): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.platform(name), [name]);
  const platform = answer.value?.platform;
  const change = platform?.source === "api" && (
    <Offer to="configurePlatform" label="Change the settings" look="primary">
      <SettingsDialog protocols={protocols} platform={platform} />
    </Offer>
  );
  return (
    <Panel title="Its own settings" actions={change}>
      {platform?.source === "config" && (
        <p>
          The config file names this casino, so its settings are changed only there, under <code>platforms.{name}</code>
          , and hold from the next deployment or start.
        </p>
      )}
      <Shown of={answer}>{({ platform: { settings } }) => <SettingFacts settings={settings ?? {}} />}</Shown>
      <p class="muted">All else is as the deployment’s config has it.</p>
    </Panel>
  );
}

const CHANGE_COLUMNS: Column<PlatformChange>[] = [
  { name: "Time", cell: ({ at }) => <Time at={at} /> },
  {
    name: "Change",
    cell: (change) => (
      <>
        <b>{change.after && !change.before ? "Added" : titled(change.type.replace("platform-", ""))}</b>
        {changesIn({ ...change, currency: null }).map((line) => (
          <small key={line}>
            <Typed text={line} />
          </small>
        ))}
      </>
    ),
  },
  { name: "Who", cell: ({ by }) => <Typed text={by} /> },
  { name: "Why", cell: ({ reason }) => <Typed text={reason} /> },
];

export function History({ casino: { name, source } }: { casino: Casino }): JSX.Element {
  const { staff } = useStaff();
  return (
    <Panel>
      <Paged
        what="changes"
        ask={(page) => staff.platformChanges(name, page)}
        inputs={[name]}
        columns={CHANGE_COLUMNS}
      />
      {source === "config" && (
        <p class="muted">
          Changes to the config file are among the{" "}
          <a href={linkTo(["events"], { platform: name })}>significant events</a>.
        </p>
      )}
    </Panel>
  );
}
