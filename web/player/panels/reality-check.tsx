import type { JSX } from "preact";
import type { ProtectionAnswer } from "../../../client/index.ts";
import { Action } from "../../page/action.tsx";
import { linkTo } from "../../page/address.ts";
import { Dialog } from "../../page/dialog.tsx";
import { Loading } from "../../page/problem.tsx";
import { Tiles } from "../../page/sheet.tsx";
import { useAnswer } from "../../page/use-answer.ts";
import { useSession } from "../../play/session.ts";
import { duration } from "../../words/duration.ts";
import { useI18n } from "../../words/i18n.ts";

export function SessionFigures({ realityCheck }: Pick<ProtectionAnswer, "realityCheck">): JSX.Element {
  const { say, number, net, language } = useI18n();
  return (
    <Tiles
      of={[
        [say("reality.time"), duration(language, realityCheck.seconds)],
        [say("reality.rounds"), number(realityCheck.rounds)],
        [say("reality.net"), net(realityCheck.net)],
      ]}
    />
  );
}

export function RealityCheck({ onClose }: { onClose(): void }): JSX.Element {
  const { say } = useI18n();
  const { player, settling } = useSession();
  const { value, error } = useAnswer(player.protection, []);
  // It opens where the buttons were, so a second tap on one of those must not answer it.
  const ready = !settling.isOn();
  function stop(): void {
    location.assign(linkTo(["stopped"]));
    onClose();
  }
  return (
    <Dialog title={say("reality.title")} size="docked" onClose={onClose} focusTitle>
      {value ? <SessionFigures realityCheck={value.realityCheck} /> : <Loading error={error} />}
      <div class="row">
        <Action label={say("reality.goOn")} onPress={ready && onClose} />
        <Action label={say("reality.stop")} onPress={ready && stop} />
      </div>
    </Dialog>
  );
}
