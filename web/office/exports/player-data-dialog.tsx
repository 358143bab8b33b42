import type { JSX } from "preact";
import { Dialog } from "../../page/dialog.tsx";
import { ActDialog, type Filled } from "../parts/act-dialog.tsx";
import { Shown } from "../parts/panel.tsx";
import { useStaff } from "../parts/staff.ts";
import { useFresh } from "../parts/use-fresh.ts";
import { Files, isOver, POLL_MS, Progress } from "./job.tsx";

function Gathering({ id, title }: { id: string; title: string }): JSX.Element {
  const { staff, open } = useStaff();
  const answer = useFresh(
    () => staff.export(id),
    [id],
    (job) => (isOver(job) ? undefined : POLL_MS),
  );
  return (
    <Dialog title={title} onClose={() => open(null)}>
      <Shown of={answer}>
        {(job) => (
          <>
            <div class="row heading" aria-live="polite">
              <Progress job={job} />
            </div>
            <Files job={job} />
          </>
        )}
      </Shown>
      <p class="muted">You can close this. The files are also listed under Exports.</p>
    </Dialog>
  );
}

export function PlayerDataDialog({ playerId }: { playerId: string }): JSX.Element {
  const { staff } = useStaff();
  const title = `All data on ${playerId}`;
  async function act({ why, options }: Filled): Promise<JSX.Element> {
    const { id } = await staff.startExport({ kind: "player-data", playerId, ...why }, options);
    return <Gathering id={id} title={title} />;
  }
  return (
    <ActDialog title={title} confirm="Gather the data" act={act}>
      <p>One file with all that is stored on this player, in every currency, for a subject access request.</p>
    </ActDialog>
  );
}
