/** A variable that the stack sets for a function. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment lacks ${name}`);
  return value;
}

export async function readSecret(secretId: string): Promise<string> {
  const { currentSecret } = await import("../store/secrets-manager.ts");
  return currentSecret(secretId);
}

/** Like `readSecret`, but those asked for at one moment come in one call. The function needs `BatchGetSecretValue`. */
export function secretsInOneCall(): typeof readSecret {
  let batch: { arns: string[]; texts: Promise<Map<string, string>> } | undefined;
  async function fetchAll(arns: string[]): Promise<Map<string, string>> {
    // Lets the caller ask for the others first.
    await Promise.resolve();
    batch = undefined;
    const { currentSecrets } = await import("../store/secrets-manager.ts");
    return arns.length > 1 ? currentSecrets(arns) : new Map();
  }
  return async (arn) => {
    const arns = batch?.arns ?? [];
    arns.push(arn);
    batch ??= { arns, texts: fetchAll(arns) };
    return (await batch.texts).get(arn) ?? readSecret(arn);
  };
}
