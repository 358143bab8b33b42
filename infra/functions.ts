import { Duration } from "aws-cdk-lib";
import type { EventSourceMapping } from "aws-cdk-lib/aws-lambda";
import type { Bucket } from "aws-cdk-lib/aws-s3";
import { Trigger } from "aws-cdk-lib/triggers";
import { Construct } from "constructs";
import { GAMES } from "../domain/games/all.ts";
import type { FunctionName } from "../functions/core/config/aws.ts";
import type { Config } from "../functions/core/config/config.ts";
import { platformNames } from "../functions/core/config/platform-names.ts";
import { ARCHIVE_PREFIX } from "../functions/features/archive/index.ts";
import { DeployedConfig } from "./deployed-config.ts";
import { CroupierFunction, type CroupierFunctionProps } from "./function.ts";
import type { Secrets } from "./secrets.ts";
import type { Sockets } from "./sockets.ts";
import { grantTables, TABLE_ACCESS } from "./table-access.ts";
import type { Tables } from "./tables.ts";
import type { Triggers } from "./triggers.ts";

export interface FunctionsProps {
  config: Config;
  tables: Tables;
  secrets: Secrets;
  triggers: Triggers;
  sockets: Sockets;
  archive: Bucket;
  exports: Bucket;
  log: Bucket;
  webUrl: string;
}

export const metricNamespace = ({ aws }: Config): string => `Croupier/${aws.stage}`;
/** The one dimension that Powertools puts on every metric. */
export const SERVICE = "croupier";

/** Lambda gives one whole core at this size. */
const ONE_CORE_MB = 1769;
/** The gateway gives up at 30. */
const REQUEST_SECONDS = 29;
const MINUTE = Duration.minutes(1);

/** Every function, with what starts it and all that it may touch outside the tables. */
export class Functions extends Construct {
  readonly all: CroupierFunction[] = [];
  readonly play: CroupierFunction;
  readonly backoffice: CroupierFunction;
  readonly archiver: { fn: CroupierFunction; mapping: EventSourceMapping };
  private readonly deployedConfig: DeployedConfig;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: FunctionsProps,
  ) {
    super(scope, id);
    this.deployedConfig = new DeployedConfig(this, "Config", props.config);
    this.play = this.addPlay();
    this.backoffice = this.addBackoffice();
    this.addTimekeeping();
    this.addPush();
    this.addLog();
    this.addBooks();
    this.archiver = this.addArchiver();
    props.secrets.rotateWith(this.make("Rotator", { seconds: 30, memoryMb: 256 }), props.config.aws.rotationDays);
    this.addPreflight();
  }

  /** Only the tables can say whether a config fits them, so they are asked before any other function is updated. */
  private addPreflight(): void {
    const executeBefore = [...this.all];
    const handler = this.make("Preflight", { seconds: 60, memoryMb: 512 });
    new Trigger(this.props.triggers, "Preflight", { handler, executeBefore });
  }

  private addPlay(): CroupierFunction {
    const { secrets, sockets } = this.props;
    const play = this.make("Play", { seconds: REQUEST_SECONDS, memoryMb: ONE_CORE_MB });
    play.readsSecret("SEALING_SECRET", secrets.sealing);
    play.readsSecret("SESSION_SECRET", secrets.session);
    play.addEnvironment("SOCKET_URL", sockets.url);
    this.readsLog(play);
    return play;
  }

  private addBackoffice(): CroupierFunction {
    const { tables, secrets, archive, exports, log, webUrl } = this.props;
    const backoffice = this.make("Backoffice", { seconds: REQUEST_SECONDS, memoryMb: ONE_CORE_MB });
    backoffice.readsSecret("SEALING_SECRET", secrets.sealing);
    backoffice.readsSecret("SESSION_SECRET", secrets.session);
    backoffice.readsSecret("EXPORT_SECRET", secrets.exports);
    backoffice.readsSecret("WEBHOOK_SECRET", secrets.webhooks);
    backoffice.addEnvironment("WEB_URL", webUrl).addEnvironment("EXPORTS_BUCKET", exports.bucketName);
    backoffice.usesObjects(exports, "exports/", ["s3:GetObject"]);
    this.readsLog(backoffice);
    // The commands with --aws copy this function's environment. It may use none of these itself.
    backoffice.addEnvironment("CONFIG_URL", this.deployedConfig.url);
    backoffice.addEnvironment("ARCHIVE_BUCKET", archive.bucketName).addEnvironment("LOG_SECRET", secrets.log.secretArn);
    secrets.listVariables({
      EVENTS_TABLE: tables.events.tableName,
      STATE_TABLE: tables.state.tableName,
      STATE_SECRET: secrets.state.secretArn,
      LOG_SECRET: secrets.log.secretArn,
      LOG_BUCKET: log.bucketName,
      ARCHIVE_BUCKET: archive.bucketName,
      CONFIG_URL: this.deployedConfig.url,
    });
    return backoffice;
  }

  private addTimekeeping(): void {
    const { config, secrets, triggers } = this.props;
    const hasPlatforms = platformNames(config).length > 0;
    for (const name of hasPlatforms ? (["Timekeeper", "Outbox"] as const) : (["Timekeeper"] as const)) {
      const fn = this.make(name, { seconds: 90, memoryMb: 512 });
      fn.readsSecret("SEALING_SECRET", secrets.sealing);
      triggers.every(MINUTE, fn);
    }
  }

  private addPush(): void {
    const { secrets, triggers, sockets } = this.props;
    const messages = this.make("Sockets", { seconds: REQUEST_SECONDS, memoryMb: 512 });
    messages.readsSecret("SESSION_SECRET", secrets.session);
    sockets.serve(messages);
    const pusher = this.make("Pusher", { seconds: 30, memoryMb: 1024 });
    const watched = GAMES.flatMap(({ venue, round }) => [`${venue.kind}#`, `${round.kind}#`]);
    triggers.onFreshCommits(pusher, watched);
    for (const fn of [messages, pusher]) sockets.answeredBy(fn);
  }

  private addLog(): void {
    const { config, secrets, triggers, archive, log } = this.props;
    const sequencer = this.make("Sequencer", { seconds: 120, memoryMb: 1024 });
    sequencer.readsSecret("LOG_SECRET", secrets.log);
    this.readsLog(sequencer);
    sequencer.usesObjects(log, "", ["s3:PutObject"]);
    // Only a partial file, once the full one is there.
    sequencer.usesObjects(log, "*.p/", ["s3:DeleteObject"]);
    sequencer.addEnvironment("ARCHIVE_BUCKET", archive.bucketName);
    sequencer.usesObjects(archive, "checkpoints/", ["s3:PutObject"]);
    triggers.every(MINUTE, sequencer);

    if (Object.keys(config.webhooks).length === 0) return;
    const webhooks = this.make("Webhooks", { seconds: 120, memoryMb: 512 });
    webhooks.readsSecret("WEBHOOK_SECRET", secrets.webhooks);
    this.readsLog(webhooks);
    triggers.every(MINUTE, webhooks);
  }

  private addBooks(): void {
    const { secrets, triggers, exports } = this.props;
    const projector = this.make("Projector", { seconds: 120, memoryMb: 1024 });
    this.readsLog(projector);
    triggers.every(MINUTE, projector);

    const exporter = this.make("Exporter", { seconds: 300, memoryMb: ONE_CORE_MB });
    exporter.readsSecret("EXPORT_SECRET", secrets.exports);
    exporter.addEnvironment("EXPORTS_BUCKET", exports.bucketName);
    exporter.usesObjects(exports, "exports/", ["s3:PutObject", "s3:DeleteObject"]);
    exporter.usesObjects(exports, "pieces/", ["s3:PutObject", "s3:GetObject", "s3:DeleteObject"]);
    triggers.every(MINUTE, exporter);

    triggers.every(Duration.hours(1), this.make("Monitor", { seconds: 300, memoryMb: 512 }));
  }

  private addArchiver(): Functions["archiver"] {
    const { triggers, archive } = this.props;
    const fn = this.make("Archiver", { seconds: 60, memoryMb: 512 });
    fn.addEnvironment("ARCHIVE_BUCKET", archive.bucketName);
    fn.usesObjects(archive, ARCHIVE_PREFIX, ["s3:PutObject"]);
    // Athena is slow on many small files.
    return { fn, mapping: triggers.onCommits(fn, { batchSize: 2000, maxBatchingWindow: MINUTE }) };
  }

  private readsLog(fn: CroupierFunction): void {
    const { log } = this.props;
    fn.addEnvironment("LOG_BUCKET", log.bucketName);
    fn.usesObjects(log, "", ["s3:GetObject"]);
    // S3 says that a file is missing only to someone who may list the bucket.
    fn.allow(["s3:ListBucket"], [log.bucketArn]);
  }

  private make(name: FunctionName, size: Pick<CroupierFunctionProps, "seconds" | "memoryMb">): CroupierFunction {
    const { config, tables, secrets } = this.props;
    const fn = new CroupierFunction(this, name, {
      ...size,
      environment: { POWERTOOLS_SERVICE_NAME: SERVICE, POWERTOOLS_METRICS_NAMESPACE: metricNamespace(config) },
      config: this.deployedConfig.text,
      concurrency: config.aws.reservedConcurrency[name.toLowerCase()],
    });
    const access = TABLE_ACCESS[name];
    if (access) {
      grantTables(fn, tables, access);
      fn.readsSecret("STATE_SECRET", secrets.state);
    }
    this.all.push(fn);
    return fn;
  }
}
