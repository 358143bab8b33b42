import { Duration } from "aws-cdk-lib";
import { Rule, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import {
  type EventSourceMapping,
  type EventSourceMappingOptions,
  FilterCriteria,
  MetricType,
  StartingPosition,
} from "aws-cdk-lib/aws-lambda";
import { SqsDestination } from "aws-cdk-lib/aws-lambda-destinations";
import type { Bucket } from "aws-cdk-lib/aws-s3";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import type { Buckets } from "./buckets.ts";
import { except } from "./exceptions.ts";
import type { CroupierFunction } from "./function.ts";
import type { Tables } from "./tables.ts";

/** Starts the functions that no request does, and keeps what they fail at. */
export class Triggers extends Construct {
  readonly failedRuns: Queue;
  /** A queue would get only a pointer into the stream, which forgets in a day. A bucket gets the records. */
  readonly failedBatches: Bucket;
  readonly scheduled: CroupierFunction[] = [];

  constructor(
    scope: Construct,
    id: string,
    private readonly tables: Tables,
    buckets: Buckets,
  ) {
    super(scope, id);
    this.failedRuns = new Queue(this, "FailedRuns", {
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
      retentionPeriod: Duration.days(14),
    });
    except(this.failedRuns, "SQS3", "This is the dead-letter queue.");
    this.failedBatches = buckets.encrypted("FailedBatches");
  }

  /** A run that fails is not repeated, since the next one does the same work. */
  every(interval: Duration, fn: CroupierFunction): void {
    this.scheduled.push(fn);
    const target = new LambdaFunction(fn, { deadLetterQueue: this.failedRuns, maxEventAge: interval });
    new Rule(this, fn.node.id, { schedule: Schedule.rate(interval), targets: [target] });
    fn.configureAsyncInvoke({
      onFailure: new SqsDestination(this.failedRuns),
      retryAttempts: 0,
      maxEventAge: interval,
    });
  }

  /** For a reader to which only fresh commits are of use. What it misses is not kept. */
  onFreshCommits(fn: CroupierFunction): EventSourceMapping {
    return fn.addEventSourceMapping("Commits", {
      eventSourceArn: this.streamFor(fn),
      startingPosition: StartingPosition.LATEST,
      filters: [FilterCriteria.filter({ eventName: ["INSERT"] })],
      batchSize: 100,
      // So many copies can run for each shard, and a new account has only ten for all its functions.
      parallelizationFactor: 2,
      retryAttempts: 1,
      maxRecordAge: Duration.minutes(1),
    });
  }

  onCommits(fn: CroupierFunction, batching: EventSourceMappingOptions): EventSourceMapping {
    const eventsStreamArn = this.streamFor(fn);
    fn.usesObjects(this.failedBatches, "", ["s3:PutObject"]);
    fn.allow(["s3:ListBucket"], [this.failedBatches.bucketArn]);
    return fn.addEventSourceMapping("Commits", {
      eventSourceArn: eventsStreamArn,
      startingPosition: StartingPosition.TRIM_HORIZON,
      bisectBatchOnError: true,
      retryAttempts: 10,
      maxRecordAge: Duration.hours(23),
      // CDK's own S3 destination would also let the function read and delete what it failed at.
      onFailure: { bind: () => ({ destination: this.failedBatches.bucketArn }) },
      supportS3OnFailureDestination: true,
      metricsConfig: { metrics: [MetricType.EVENT_COUNT] },
      ...batching,
    });
  }

  /** A stream throttles a third reader. */
  private streamFor(fn: CroupierFunction): string {
    const { eventsStreamArn, key } = this.tables;
    fn.allow(["dynamodb:DescribeStream", "dynamodb:GetRecords", "dynamodb:GetShardIterator"], [eventsStreamArn]);
    fn.allow(["dynamodb:ListStreams"], ["*"]);
    fn.allow(["kms:Decrypt"], [key.keyArn]);
    return eventsStreamArn;
  }
}
