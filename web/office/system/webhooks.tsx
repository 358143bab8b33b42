import type { JSX } from "preact";
import type { Webhook } from "../../../client/index.ts";
import { Dialog } from "../../page/dialog.tsx";
import { Input } from "../../page/field.tsx";
import type { Column } from "../../page/sheet.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { PlayerLink, Status, Typed } from "../parts/cells.tsx";
import { count, lasting, NONE } from "../parts/format.ts";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { dayAndTime, zonedTime } from "../parts/time.ts";

type Props = { webhook: Webhook };

export const isFailing = ({ failingSince }: Webhook): boolean => failingSince !== null;

/** Names the item that was on show, so that a good one is not skipped if the receiver has recovered meanwhile. */
function SkipDialog({ webhook: { name }, itemId }: Props & { itemId: string }): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.skipWebhookItem(name, { ...why, itemId }, options).then(() => `The item is skipped for ${name}.`);
  return (
    <ActDialog title={`Skip an item for ${name}`} confirm="Skip the item" danger act={act}>
      <p>
        The receiver will not get <code>{itemId}</code>, and the items behind it go on. It stays in the feed. Do this
        only if the receiver always rejects it: one that is merely down catches up by itself.
      </p>
    </ActDialog>
  );
}

function ResumeDialog({ webhook: { name } }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.resumeWebhook(name, why, options).then(() => `${name} is resumed.`);
  return (
    <ActDialog title={`Resume ${name}`} confirm="Resume" act={act}>
      <p>All that has waited is sent now. Make sure first that the receiver wants it.</p>
    </ActDialog>
  );
}

function RewindDialog({ webhook: { name } }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ values: { after }, why, options }: Filled): Promise<string> =>
    staff.rewindWebhook(name, { ...why, after }, options).then(() => `${name} is rewound.`);
  return (
    <ActDialog title={`Rewind ${name}`} confirm="Rewind" danger act={act}>
      <p>The receiver gets again every item since the endpoint was added, or since a cursor of the feed.</p>
      <Input label="Feed cursor (optional)" name="after" autocomplete="off" />
    </ActDialog>
  );
}

function RotateDialog({ webhook: { name } }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.rotateWebhookSecret(name, why, options).then(() => `${name} has a new secret.`);
  return (
    <ActDialog title={`Rotate the secret of ${name}`} confirm="Rotate the secret" act={act}>
      <p>For a day the old secret signs too. A cashier can read the new one, to give it to the receiver.</p>
    </ActDialog>
  );
}

function SecretDialog({ webhook: { name } }: Props): JSX.Element {
  const { staff, open } = useStaff();
  const answer = useAnswer(() => staff.webhookSecret(name), [name]);
  return (
    <Dialog title={`The secret of ${name}`} onClose={() => open(null)}>
      <Shown of={answer}>{({ secret }) => <Input label="Secret" readOnly value={secret} />}</Shown>
      <p class="muted">Whoever has it can forge items for this receiver.</p>
    </Dialog>
  );
}

const HELD_SHOWN = 5;

/** The players whose items have waited longest. */
function Held({ webhook }: Props): JSX.Element {
  const { held, disabled } = webhook;
  return (
    <>
      {held.slice(0, HELD_SHOWN).map(({ playerId, itemId, message, since }) => (
        <div class="row" key={itemId}>
          <div>
            {playerId === null ? "Items about no player" : <PlayerLink playerId={playerId} currency={null} />}
            <small>
              <Typed text={`${message}, since ${zonedTime(since)}`} />
            </small>
          </div>
          {!disabled && (
            <Offer to="skipWebhookItem" label="Skip" look="danger">
              <SkipDialog webhook={webhook} itemId={itemId} />
            </Offer>
          )}
        </div>
      ))}
      {held.length > HELD_SHOWN && <small>And {count(held.length - HELD_SHOWN)} more</small>}
    </>
  );
}

function statusOf(webhook: Webhook): string {
  if (webhook.disabled) return "disabled";
  return isFailing(webhook) ? "failing" : "delivering";
}

export const WEBHOOK_COLUMNS: Column<Webhook>[] = [
  {
    name: "Endpoint",
    cell: ({ name, url, types }) => (
      <>
        {name}
        <small>
          <Typed text={`${url} · ${types?.join(", ") ?? "every type"}`} />
        </small>
      </>
    ),
  },
  { name: "Status", cell: (webhook) => <Status of={statusOf(webhook)} /> },
  {
    name: "Behind",
    figure: true,
    cell: ({ lag, lagSeconds }) => (lag === 0 ? NONE : `${lasting(lagSeconds)}, ${count(lag)} entries`),
  },
  {
    name: "Last error",
    cell: ({ lastError, attempts, nextAttemptAt }) =>
      lastError && (
        <>
          <Typed text={lastError.message} />
          <small class="unbroken">{dayAndTime(lastError.at)}</small>
          {nextAttemptAt && (
            <small>
              Try {attempts + 1} is at {dayAndTime(nextAttemptAt)}
            </small>
          )}
        </>
      ),
  },
  { name: "Held up", cell: (webhook) => (webhook.held.length > 0 ? <Held webhook={webhook} /> : NONE) },
  {
    name: "Actions",
    figure: true,
    cell: (webhook) => (
      <div class="row ends">
        {isFailing(webhook) && (
          <Offer to="resumeWebhook" label="Resume">
            <ResumeDialog webhook={webhook} />
          </Offer>
        )}
        <Offer to="rewindWebhook" label="Rewind">
          <RewindDialog webhook={webhook} />
        </Offer>
        <Offer to="rotateWebhookSecret" label="Rotate">
          <RotateDialog webhook={webhook} />
        </Offer>
        <Offer to="webhookSecret" label="Secret">
          <SecretDialog webhook={webhook} />
        </Offer>
      </div>
    ),
  },
];
