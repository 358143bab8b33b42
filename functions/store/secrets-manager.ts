import {
  BatchGetSecretValueCommand,
  GetSecretValueCommand,
  PutSecretValueCommand,
  RotateSecretCommand,
  SecretsManagerClient,
  UpdateSecretVersionStageCommand,
} from "@aws-sdk/client-secrets-manager";
import { storeFailure } from "./database.ts";

const client = new SecretsManagerClient({
  requestHandler: { connectionTimeout: 3000, requestTimeout: 3000, throwOnRequestTimeout: true },
});

/** The current version, unless another is named. */
export async function readVersion(SecretId: string, VersionId?: string): Promise<{ id?: string; text: string }> {
  const version = await client.send(new GetSecretValueCommand({ SecretId, VersionId }));
  return { id: version.VersionId, text: version.SecretString ?? "" };
}

export const currentSecret = async (id: string): Promise<string> => (await readVersion(id).catch(storeFailure)).text;

/**
 * By ARN. What the service refuses is left out, so that it can be read alone: this call has a far lower quota, and an
 * account's policies may not allow it.
 */
export async function currentSecrets(arns: string[]): Promise<Map<string, string>> {
  const answer = await client
    .send(new BatchGetSecretValueCommand({ SecretIdList: arns }))
    .catch((error) => (error.$metadata?.httpStatusCode ? undefined : storeFailure(error)));
  return new Map(answer?.SecretValues?.map(({ ARN = "", SecretString = "" }) => [ARN, SecretString]));
}

export const putSecret = (input: PutSecretValueCommand["input"]): Promise<unknown> =>
  client.send(new PutSecretValueCommand(input));
export const moveStage = (input: UpdateSecretVersionStageCommand["input"]): Promise<unknown> =>
  client.send(new UpdateSecretVersionStageCommand(input));
export const startRotation = (SecretId: string): Promise<unknown> => client.send(new RotateSecretCommand({ SecretId }));
