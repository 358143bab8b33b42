import type { SecretsManagerRotationEvent } from "aws-lambda";
import { moveStage, putSecret, readVersion } from "../../store/secrets-manager.ts";
import { KEY_CACHE_MS, keyring, parseSecrets, type Secrets } from "./keyring.ts";
import { type KeyringName, newestId, rotated } from "./rotation.ts";

/** How long a new key waits before it is used: time for the rotation to finish, and then for every cache to turn over. */
export const KEY_LEAD_MS = 3 * KEY_CACHE_MS;
const CLOCK_SKEW_MS = 60_000;

async function readKeyring(secretId: string, versionId?: string): Promise<{ id?: string; secrets: Secrets }> {
  const { id, text } = await readVersion(secretId, versionId);
  return { id, secrets: parseSecrets(text) };
}

function missing(error: Error): null {
  if (error.name === "ResourceNotFoundException") return null;
  throw error;
}

/** One of the four steps that Secrets Manager asks for. It repeats a step that failed, or whose reply it lost. */
export async function takeRotationStep(
  name: KeyringName,
  { Step, SecretId, ClientRequestToken: token }: SecretsManagerRotationEvent,
  now: number,
): Promise<void> {
  const [current, pending] = await Promise.all([readKeyring(SecretId), readKeyring(SecretId, token).catch(missing)]);
  if (current.id === token) return;

  if (Step === "createSecret" && !pending) {
    const SecretString = JSON.stringify(rotated(name, current.secrets, now + KEY_LEAD_MS));
    await putSecret({ SecretId, ClientRequestToken: token, SecretString, VersionStages: ["AWSPENDING"] });
  } else if (Step === "testSecret") {
    keyring((pending ?? current).secrets);
  } else if (Step === "finishSecret") {
    const inTime = pending !== null && newestId(pending.secrets) * 1000 > now + KEY_CACHE_MS + CLOCK_SKEW_MS;
    const newest = newestId(current.secrets);
    const followsOn = pending?.secrets[newest] === current.secrets[newest];
    const move =
      inTime && followsOn
        ? { VersionStage: "AWSCURRENT", MoveToVersionId: token, RemoveFromVersionId: current.id }
        : { VersionStage: "AWSPENDING", RemoveFromVersionId: token };
    await moveStage({ SecretId, ...move });
    // A late key would be used by one function before another had it, and a stale copy would lose a key in use.
    if (!inTime || !followsOn)
      throw new Error(`The ${name} keyring's rotation was overtaken and dropped. Rotate again.`);
  }
}
