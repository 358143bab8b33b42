import type { DynamoDBStreamEvent } from "aws-lambda";
import { setting } from "../core/environment.ts";
import { edge } from "../core/lambda-edge.ts";
import { commitWaker } from "../core/waking.ts";
import { push } from "../features/push/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { startOnLambda } from "../lambda-start.ts";
import { lambdaSystem } from "../lambda-system.ts";
import { gatewaySockets } from "../store/sockets.ts";
import { commitIn } from "../store/stream-record.ts";

const system = lambdaSystem();
const runtime = lambdaRuntime(system.games);
const sockets = gatewaySockets({ endpoint: setting("SOCKET_CALLBACK_URL") });
const wakeJobs = commitWaker(runtime, system.jobs, startOnLambda);

/** Follows the events table's stream, so that neither a push nor a wake-up can fail or hold up a command. */
export const handler = edge<DynamoDBStreamEvent, void>(runtime.logger).handler(async ({ Records }) => {
  const commits = Records.flatMap((record) => commitIn(record) ?? []);
  await Promise.all([push(runtime, sockets, system.watchable, commits), wakeJobs(commits)]);
});
