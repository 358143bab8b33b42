import type { JSX } from "preact";
import { Dialog } from "../../page/dialog.tsx";
import { Input } from "../../page/field.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { ActDialog, type Filled } from "../parts/act-dialog.tsx";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";

type Props = { platform: string };

export function SuspendDialog({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.suspendPlatform(platform, why, options).then(() => `${platform} is suspended.`);
  return (
    <ActDialog title={`Suspend ${platform}`} confirm="Suspend the casino" danger act={act}>
      <p>Its players can launch no game and start no round. Open rounds finish, and what is owed is still sent.</p>
    </ActDialog>
  );
}

export function ResumeDialog({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ why, options }: Filled): Promise<string> =>
    staff.resumePlatform(platform, why, options).then(() => `${platform} is resumed.`);
  return (
    <ActDialog title={`Resume ${platform}`} confirm="Resume the casino" act={act}>
      <p>Its players can play again within 5 seconds.</p>
    </ActDialog>
  );
}

export function SecretDialog({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const act = ({ values: { secret = "" }, why, options }: Filled): Promise<string> =>
    staff.setPlatformSecret(platform, { secret, ...why }, options).then(() => `The secret of ${platform} is set.`);
  return (
    <ActDialog title={`Set the secret of ${platform}`} confirm="Set the secret" act={act}>
      <p>
        It is never shown again. Our calls are signed with it at once, and the casino may use the old one for a day.
      </p>
      <Input label="Shared secret" name="secret" type="password" required autocomplete="new-password" />
    </ActDialog>
  );
}

export function PreviewDialog({ platform }: Props): JSX.Element {
  const { staff, open } = useStaff();
  const answer = useAnswer(() => staff.previewPlatform(platform), [platform]);
  return (
    <Dialog title={`Preview ${platform}`} onClose={() => open(null)}>
      <p>This is the page with its brand, games and pay tables. You get play money, and its wallet is not called.</p>
      <Shown of={answer}>
        {({ url }) => (
          <div class="row ends">
            <a class="button primary" href={url} target="_blank" rel="noreferrer">
              Open the game page
            </a>
          </div>
        )}
      </Shown>
    </Dialog>
  );
}
