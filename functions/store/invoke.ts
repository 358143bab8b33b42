import { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";

const TIMEOUT_MS = 2000;
const requestHandler = { connectionTimeout: TIMEOUT_MS, requestTimeout: TIMEOUT_MS, throwOnRequestTimeout: true };
const client = new LambdaClient({ maxAttempts: 2, requestHandler });

/** Queues an event for a function, and does not wait for its run. Lambda keeps the event until a slot is free. */
export async function invokeLater(FunctionName: string, event: object): Promise<void> {
  await client.send(new InvokeCommand({ FunctionName, InvocationType: "Event", Payload: JSON.stringify(event) }));
}
