import { type Binding, decryptSecret } from "../../core/keys/sealing.ts";
import { registryOf } from "../../core/registry.ts";
import type { Runtime } from "../../core/runtime.ts";

/** How long the secret before the present one still verifies, so that a casino can change over without a gap. */
const OVERLAP_MS = 86_400_000;

export const secretBinding = (platform: string): Binding => ["platform secret", platform];

/** The secrets that verify a platform's requests. The first signs ours. There are none until staff have set one. */
export async function sharedSecretsOf(runtime: Runtime, platform: string): Promise<string[]> {
  const secret = registryOf(runtime).get(platform)?.state.secret;
  if (!secret) return [];
  const { sealed, previous, setAt } = secret;
  const keys = await runtime.sealingKeys();
  const valid = previous !== null && Math.abs(runtime.now() - setAt) < OVERLAP_MS ? [sealed, previous] : [sealed];
  return valid.map((each) => decryptSecret(keys, secretBinding(platform), each).toString());
}
