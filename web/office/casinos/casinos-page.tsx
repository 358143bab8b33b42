import type { JSX } from "preact";
import type { Page, PlatformTransaction, TransactionsQuery } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { linkTo, usePlace } from "../../page/address.ts";
import { Choice, Input } from "../../page/field.tsx";
import { saveText } from "../../page/save.ts";
import { Sheet } from "../../page/sheet.tsx";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { ANY, asOptions, Filter } from "../parts/filter.tsx";
import { count, titled } from "../parts/format.ts";
import { Paged } from "../parts/paged.tsx";
import { Empty, PageHeading, Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { Tabs } from "../parts/tabs.tsx";
import { LIVE_MS, useFresh } from "../parts/use-fresh.ts";
import { TRANSACTION_COLUMNS } from "./transactions.tsx";

type Props = { platform: string };

function PublishDialog({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.publishPlatformKey(platform, why, options).then(() => `A new key is published. Give it to ${platform}.`);
  return (
    <ActDialog title={`Publish a new key for ${platform}`} confirm="Publish the key" act={act}>
      <p>Nothing is signed with it until you switch to it.</p>
    </ActDialog>
  );
}

function SwitchDialog({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.switchPlatformKey(platform, why, options).then(() => `Calls to ${platform} are signed with the new key.`);
  return (
    <ActDialog title={`Switch to the new key for ${platform}`} confirm="Switch the key" danger act={act}>
      <p>Do this only once the casino accepts the new key. Otherwise it refuses every bet, and wins get stuck.</p>
    </ActDialog>
  );
}

function Keys({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.platformKeys(platform), [platform]);
  return (
    <Panel title="Our signing key">
      <Shown of={answer}>
        {({ publicKey, nextPublicKey }) => (
          <div class="row heading">
            <p>
              {nextPublicKey ? "A new key is published, and not yet in use." : `${platform} checks our calls with it.`}
            </p>
            <div class="row ends">
              <Action label="Download the key in use" onPress={() => saveText(`${platform}.pem`, publicKey)} />
              {nextPublicKey ? (
                <>
                  <Action
                    label="Download the new key"
                    onPress={() => saveText(`${platform}-next.pem`, nextPublicKey)}
                  />
                  <Offer to="switchPlatformKey" label="Switch to it" look="danger">
                    <SwitchDialog platform={platform} />
                  </Offer>
                </>
              ) : (
                <Offer to="publishPlatformKey" label="Publish a new key">
                  <PublishDialog platform={platform} />
                </Offer>
              )}
            </div>
          </div>
        )}
      </Shown>
    </Panel>
  );
}

/** One transaction, as a round or a player links to it. */
export function TransactionPage({ platform, id }: Props & { id: string }): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.transaction({ platform, id }), [platform, id], LIVE_MS);
  return (
    <>
      <PageHeading title={`Transaction with ${platform}`}>
        <code>{id}</code>
      </PageHeading>
      <Panel>
        <Shown of={answer}>
          {({ transaction }) => <Sheet label="The transaction" columns={TRANSACTION_COLUMNS} rows={[transaction]} />}
        </Shown>
      </Panel>
    </>
  );
}

const TYPES = asOptions(["bet", "win", "rollback"]);

/** A casino's waiting transactions, oldest first, as the address filters them. */
function Waiting({ platform, status }: Props & { status: "pending" | "stuck" }): JSX.Element {
  const { staff } = useStaff();
  const { type, playerId, id } = usePlace().query;
  const asked = { status, type, playerId } as TransactionsQuery;
  const only = async (id: string): Promise<Page<PlatformTransaction>> => ({
    items: [(await staff.transaction({ platform, id })).transaction],
    cursor: null,
  });
  return (
    <>
      <Filter>
        <Choice label="Type" name="type" options={[ANY, ...TYPES]} />
        <Input label="Player" name="playerId" size={12} />
        <Input label="Or a transaction id" name="id" />
      </Filter>
      <Paged
        what={`${status} transactions`}
        ask={(page) => (id ? only(id) : staff.transactions(platform, { ...asked, ...page }))}
        inputs={[platform, asked, id]}
        columns={TRANSACTION_COLUMNS}
        everyMs={LIVE_MS}
      />
    </>
  );
}

export function CasinosPage(): JSX.Element {
  const { staff, platforms } = useStaff();
  const { query } = usePlace();
  const counts = useFresh(staff.platforms, [], LIVE_MS).value?.platforms;
  const platform = platforms.find((name) => name === query.platform) ?? platforms[0];
  const status = query.status === "pending" ? "pending" : "stuck";
  if (platform === undefined) return <Empty>The config names no casino that keeps its players’ money.</Empty>;
  const own = counts?.find(({ name }) => name === platform);
  const casinos = platforms.map((name) => ({
    name,
    href: linkTo(["casinos"], { platform: name }),
    current: name === platform,
  }));
  const statuses = (["stuck", "pending"] as const).map((each) => ({
    name: titled(each) + (own ? ` (${count(own[each])})` : ""),
    href: linkTo(["casinos"], { platform, status: each }),
    current: each === status,
  }));
  return (
    <>
      <PageHeading title="Casino wallets">
        <Tabs label="Casinos" look="segments" tabs={casinos} />
      </PageHeading>
      <Panel>
        <Tabs label="Transactions" tabs={statuses} />
        <p class="muted">
          {own?.retired
            ? `${platform} is retired, so nothing is sent to it. Settle these with the casino, and resolve them.`
            : status === "stuck"
              ? "These wait for a person."
              : "These are sent again by themselves, with growing pauses."}{" "}
          The oldest come first.
        </p>
        <Waiting platform={platform} status={status} />
      </Panel>
      {own?.retired === false && <Keys platform={platform} />}
    </>
  );
}
