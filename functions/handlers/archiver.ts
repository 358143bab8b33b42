import type { DynamoDBStreamEvent } from "aws-lambda";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { noteOutsideChange } from "../core/commands/notes.ts";
import { setting } from "../core/environment.ts";
import { edge } from "../core/lambda-edge.ts";
import { measure, publishMetrics } from "../core/lambda-metrics.ts";
import { archiveFiles } from "../features/archive/index.ts";
import { noteLate } from "../features/log/index.ts";
import { lambdaRuntime } from "../lambda-runtime.ts";
import { lockedBucket } from "../store/s3.ts";
import { commitIn, isNewInIndex } from "../store/stream-record.ts";

const runtime = lambdaRuntime(BUILT_IN_GAMES);
const put = lockedBucket(setting("ARCHIVE_BUCKET"));

/** Throws if any file fails, so that Lambda sends the batch again. The bucket's default retention locks each file. */
async function archive({ Records }: DynamoDBStreamEvent): Promise<void> {
  // A commit is only ever added, so anything else on the stream is someone changing the record.
  const rewritten = Records.filter(({ eventName }) => eventName !== "INSERT");
  measure("RewrittenCommits", rewritten.length);
  const commits = Records.flatMap((record) => commitIn(record) ?? []);
  await Promise.all(archiveFiles(commits).map(({ key, body }) => put(key, body)));

  await noteLate(
    runtime,
    Records.filter(isNewInIndex).flatMap((record) => commitIn(record) ?? []),
  );

  const [first] = rewritten;
  if (!first) return;
  const { stream, version } = first.dynamodb?.Keys ?? {};
  const why = `${rewritten.length} commits were overwritten or deleted, the first of them ${stream?.S} version ${version?.N}`;
  // The house's own stream may be what was damaged, and that must not hold up the archive.
  await noteOutsideChange(runtime, `stream-record/${first.eventID}`, why).catch((error: Error) =>
    runtime.logger.error("the change could not be recorded", { error }),
  );
}

export const handler = edge<DynamoDBStreamEvent, void>(runtime.logger).use(publishMetrics).handler(archive);
