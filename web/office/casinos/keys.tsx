import type { JSX } from "preact";
import { Action } from "../../page/action.tsx";
import { saveText } from "../../page/save.ts";
import { ActDialog, type Filled, Offer } from "../parts/act-dialog.tsx";
import { Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";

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

export function Keys({ platform }: Props): JSX.Element {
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
