import { randomUUID } from "node:crypto";

const refusal = (type, message) => Object.assign(new Error(message), { type });

/** Secrets Manager's versions and staging labels, in memory. `rotator` is invoked as the service would invoke it. */
export function secretsManager(initial, rotator) {
  const secrets = new Map(
    Object.entries(initial).map(([id, text]) => [id, { versions: { first: text }, labels: { AWSCURRENT: "first" } }]),
  );
  function secretOf(SecretId) {
    if (!secrets.has(SecretId)) throw refusal("ResourceNotFoundException", "Secrets Manager can't find the secret");
    return secrets.get(SecretId);
  }
  const operations = {
    GetSecretValue({ SecretId, VersionId = secretOf(SecretId).labels.AWSCURRENT }) {
      const SecretString = secretOf(SecretId).versions[VersionId];
      if (SecretString === undefined) throw refusal("ResourceNotFoundException", "No such version");
      return { VersionId, SecretString };
    },
    PutSecretValue({ SecretId, ClientRequestToken, SecretString, VersionStages = ["AWSCURRENT"] }) {
      const { versions, labels } = secretOf(SecretId);
      if ((versions[ClientRequestToken] ?? SecretString) !== SecretString)
        throw refusal("ResourceExistsException", "A version cannot be changed");
      versions[ClientRequestToken] = SecretString;
      for (const label of VersionStages) labels[label] = ClientRequestToken;
      return {};
    },
    UpdateSecretVersionStage({ SecretId, VersionStage, MoveToVersionId, RemoveFromVersionId }) {
      const { labels } = secretOf(SecretId);
      if (labels[VersionStage] !== RemoveFromVersionId)
        throw refusal("InvalidParameterException", "The label is on another version");
      labels[VersionStage] = MoveToVersionId;
      return {};
    },
    async RotateSecret({ SecretId, ClientRequestToken = randomUUID() }) {
      const { labels } = secretOf(SecretId);
      if (labels.AWSPENDING && labels.AWSPENDING !== labels.AWSCURRENT)
        throw refusal("InvalidRequestException", "A previous rotation isn't complete");
      labels.AWSPENDING = ClientRequestToken;
      for (const Step of ["createSecret", "setSecret", "testSecret", "finishSecret"])
        await rotator({ Step, SecretId, ClientRequestToken });
      return {};
    },
  };
  return { ...operations, current: (SecretId) => JSON.parse(operations.GetSecretValue({ SecretId }).SecretString) };
}
