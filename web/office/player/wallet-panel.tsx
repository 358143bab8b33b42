import type { JSX } from "preact";
import type { Currency, Limit, Wallet } from "../../../client/index.ts";
import { linkWith } from "../../page/address.ts";
import { type Column, Sheet, Tiles } from "../../page/sheet.tsx";
import { Offer } from "../parts/act-dialog.tsx";
import { RoundLink, Signed, Time } from "../parts/cells.tsx";
import { closedBy } from "../parts/explain.ts";
import { count, limitName, money, NONE } from "../parts/format.ts";
import { Panel } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { Tabs } from "../parts/tabs.tsx";
import { dayAndTime, zonedTime } from "../parts/time.ts";
import { GrantDialog, Grants } from "./free-rounds.tsx";
import { AdjustDialog, CloseSessionsDialog, TransferDialog } from "./money-dialogs.tsx";
import type { OfWallet } from "./player-dialog.tsx";
import { LimitDialog } from "./protection-dialogs.tsx";

const linkToWallet = (currency: Currency): string => linkWith({ currency, cursor: null });

function Chooser({ player, currency }: OfWallet): JSX.Element {
  const shown = [...new Set([...player.wallets.map((wallet) => wallet.currency), currency])];
  const others = useStaff().catalogue.currencies.filter((each) => !shown.includes(each));
  const tabs = shown.map((name) => ({ name, href: linkToWallet(name), current: name === currency }));
  return (
    <>
      <Tabs label="Wallets" look="segments" tabs={tabs} />
      {others.length > 0 && (
        <select
          aria-label="Another currency"
          value=""
          onChange={(event) => location.assign(linkToWallet(event.currentTarget.value))}
        >
          <option value="">Another currency</option>
          {others.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      )}
    </>
  );
}

function limitColumns(of: OfWallet): Column<Limit>[] {
  const figure = (amount: number | null): string => (amount === null ? NONE : money(amount, of.currency));
  const setting = ({ amount, pending }: Limit["player"]): JSX.Element => (
    <>
      {figure(amount)}
      {pending && (
        <small>
          {pending.amount === null ? "Ends" : figure(pending.amount)} at {dayAndTime(pending.effectiveAt)}
        </small>
      )}
    </>
  );
  return [
    { name: "Limit", cell: limitName },
    { name: "Player’s own", figure: true, cell: ({ player }) => setting(player) },
    { name: "Operator’s", figure: true, cell: ({ operator }) => setting(operator) },
    { name: "Used", figure: true, cell: ({ used }) => figure(used) },
    { name: "Left", figure: true, cell: ({ remaining }) => <b>{figure(remaining)}</b> },
    { name: "Resets", cell: ({ resetsAt }) => <Time at={resetsAt} /> },
    {
      name: "Actions",
      figure: true,
      cell: (limit) =>
        limit.operator.amount !== null &&
        limit.operator.pending?.amount !== null && (
          <Offer to="setLimit" label="Lift">
            <LimitDialog {...of} lifted={limit} />
          </Offer>
        ),
    },
  ];
}

function keeperOf({ platform, balance, balanceAt }: Wallet): string | undefined {
  if (!platform) return undefined;
  if (balance === null) return `Kept by ${platform}, which has not named it yet`;
  return `Kept by ${platform}, as last heard${balanceAt ? ` at ${zonedTime(balanceAt)}` : ""}`;
}

const UNUSED = { balance: 0, meter: 0, inPlay: 0, openRounds: [], limits: [], lifetime: { rounds: 0, net: 0 } };

export function WalletPanel(of: OfWallet): JSX.Element {
  const { player, currency } = of;
  const wallet = player.wallets.find((each) => each.currency === currency);
  const { balance, meter, inPlay, openRounds, limits, lifetime } = wallet ?? UNUSED;
  const platform = wallet?.platform;
  const noted = (figure: JSX.Element | string, note: JSX.Element[] | string | undefined): JSX.Element => (
    <>
      {figure}
      <small>{note}</small>
    </>
  );
  const open = openRounds.map(({ id }) => (
    <span key={id}>
      <RoundLink id={id} player={player.playerId} />{" "}
    </span>
  ));
  return (
    <Panel>
      <div class="row heading">
        <Chooser {...of} />
        <div class="row ends">
          {!platform && (
            <>
              <Offer to="deposit" label="Deposit">
                <TransferDialog {...of} way="deposit" />
              </Offer>
              <Offer to="withdraw" label="Withdraw">
                <TransferDialog {...of} way="withdraw" />
              </Offer>
              <Offer to="adjust" label="Adjust">
                <AdjustDialog {...of} />
              </Offer>
              <Offer to="grantFreeRounds" label="Free rounds">
                <GrantDialog {...of} />
              </Offer>
            </>
          )}
          <Offer to="setLimit" label="Set a limit">
            <LimitDialog {...of} />
          </Offer>
          <Offer to="closeSessions" label="Close sessions">
            <CloseSessionsDialog {...of} />
          </Offer>
        </div>
      </div>
      <Tiles
        of={[
          ["Balance", noted(money(balance, currency), wallet && keeperOf(wallet))],
          ["On the meter", money(meter, currency)],
          ["In play", noted(money(inPlay, currency), open)],
          ["Rounds ever", count(lifetime.rounds)],
          ["Player’s net ever", <Signed key="net" amount={lifetime.net} currency={currency} />],
        ]}
      />
      {wallet?.closures.map((closure) => (
        <p key={closure.kind + closure.setBy}>{closedBy(closure)}</p>
      ))}
      {limits.length > 0 && <Sheet label="limits" columns={limitColumns(of)} rows={limits} />}
      <Grants {...of} />
    </Panel>
  );
}
