import { afresh, rotated } from "../../functions/core/keys/rotation.ts";
import { changeKeys } from "../local/data-folder.ts";
import { print } from "../output/print.ts";

interface RotateOptions {
  data: string;
  aws?: boolean;
  revokeSessions?: boolean;
  json?: boolean;
}

function rotateLocalKeys(data: string, revokeSessions: boolean): string {
  const now = Date.now();
  changeKeys(data, (keys) => ({
    ...keys,
    sealing: rotated("sealing", keys.sealing, now),
    session: revokeSessions ? afresh(now) : rotated("session", keys.session, now),
  }));
  const sessions = revokeSessions ? "Every player's session has ended." : "Live tokens stay good.";
  return `${data} has a new sealing key and a new session key. ${sessions}`;
}

export async function rotateKeys({ data, aws = false, revokeSessions = false, json }: RotateOptions): Promise<void> {
  const outcome = aws
    ? await (await import("./rotate-deployed-keys.ts")).rotateDeployedKeys(revokeSessions)
    : rotateLocalKeys(data, revokeSessions);
  print(json, { status: aws ? "started" : "done", sessionsRevoked: revokeSessions }, () => [outcome]);
}
