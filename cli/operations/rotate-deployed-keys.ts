import { KEY_CACHE_MS } from "../../functions/core/keys/keyring.ts";
import { afresh } from "../../functions/core/keys/rotation.ts";
import { KEY_LEAD_MS } from "../../functions/core/keys/rotation-steps.ts";
import { putSecret, startRotation } from "../../functions/store/secrets-manager.ts";
import { failed } from "../exit.ts";
import { deployedSetting } from "./deployed-setting.ts";

const refused =
  (what: string) =>
  (error: Error): never => {
    throw failed(`${what}: ${error.message || error.name}`);
  };

/** Secrets Manager runs one rotation of a secret at a time, so this cannot collide with the scheduled one. */
export async function rotateDeployedKeys(revokeSessions: boolean): Promise<string> {
  const [sealing, session] = [deployedSetting("SEALING_SECRET"), deployedSetting("SESSION_SECRET")];
  // A finished rotation leaves AWSPENDING on its version. Left behind there, it would pass for one still under way.
  const VersionStages = ["AWSCURRENT", "AWSPENDING"];
  const replace = (SecretId: string): Promise<unknown> =>
    putSecret({ SecretId, SecretString: JSON.stringify(afresh(Date.now())), VersionStages });

  await (revokeSessions ? replace : startRotation)(session).catch(refused("No key was changed"));
  await startRotation(sealing).catch(refused("The session key is being changed, but not the sealing key"));
  const sessions = revokeSessions
    ? `Every player's session ends within ${KEY_CACHE_MS / 60_000} minutes.`
    : "Live tokens stay good.";
  return `Rotation has started, and new keys come into use in ${KEY_LEAD_MS / 60_000} minutes. ${sessions}`;
}
