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
