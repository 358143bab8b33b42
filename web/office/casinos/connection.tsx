import type { JSX } from "preact";
import type { PlatformConnection } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { saveText } from "../../page/save.ts";
import { Facts } from "../../page/sheet.tsx";
import { Offer } from "../parts/act-dialog.tsx";
import { Panel, Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { zonedTime } from "../parts/time.ts";
import { useFresh } from "../parts/use-fresh.ts";
import { SecretDialog } from "./dialogs.tsx";
import { Keys } from "./keys.tsx";
import { formOf } from "./protocols.ts";

type Props = { platform: string };

function toSend({ protocol, baseUrl, calls, gameOrigin, publicKey }: PlatformConnection): [string, string][] {
  const facts: [string, string][] = [
    ["Protocol", formOf(protocol).name],
    ["Our address", baseUrl],
    ["Its calls to us", calls.join("\n")],
    ["Site to allow in a frame", gameOrigin],
  ];
  return publicKey ? [...facts, ["Our public key", publicKey.trim()]] : facts;
}

function ToSend({ platform, connection }: Props & { connection: PlatformConnection }): JSX.Element {
  const facts = toSend(connection);
  const save = (): void => saveText(`${platform}.txt`, facts.map(([name, text]) => `${name}:\n${text}\n`).join("\n"));
  return (
    <Panel title="What the casino needs from us" actions={<Action label="Download as text" onPress={save} />}>
      <Facts
        of={facts.map(([name, text]) => [
          name,
          <code key={name} class="user-text">
            {text}
          </code>,
        ])}
      />
    </Panel>
  );
}

function Secret({ platform, setAt }: Props & { setAt: string | null }): JSX.Element {
  const set = (
    <Offer to="setPlatformSecret" label="Set the secret" look={setAt ? undefined : "primary"}>
      <SecretDialog platform={platform} />
    </Offer>
  );
  return (
    <Panel title="Shared secret" actions={set}>
      <p>{setAt ? `It was last set at ${zonedTime(setAt)}.` : "None is set, so no call can be made or accepted."}</p>
    </Panel>
  );
}

export function Connection({ platform }: Props): JSX.Element {
  const { staff } = useStaff();
  const answer = useFresh(() => staff.platformConnection(platform), [platform]);
  return (
    <Shown of={answer}>
      {(connection) => (
        <>
          <ToSend platform={platform} connection={connection} />
          {connection.publicKey ? (
            <Keys platform={platform} />
          ) : (
            <Secret platform={platform} setAt={connection.secretSetAt} />
          )}
        </>
      )}
    </Shown>
  );
}
