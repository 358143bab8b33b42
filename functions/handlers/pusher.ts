import type { DynamoDBStreamEvent } from "aws-lambda";
import { setting } from "../core/environment.ts";
import { edge } from "../core/lambda-edge.ts";
import { push } from "../features/push/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { lambdaSystem } from "../lambda-system.ts";
import { gatewaySockets } from "../store/sockets.ts";
import { commitIn } from "../store/stream-record.ts";

const system = lambdaSystem();
const runtime = lambdaRuntime(system.games);
const sockets = gatewaySockets({ endpoint: setting("SOCKET_CALLBACK_URL") });

/** Follows the events table's stream, so that a push can neither fail nor hold up a command. */
export const handler = edge<DynamoDBStreamEvent, void>(runtime.logger).handler(({ Records }) => {
  const commits = Records.flatMap((record) => commitIn(record) ?? []);
  return push(runtime, sockets, system.watchable, commits);
});
