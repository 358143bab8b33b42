import { CfnOutput, Duration, RemovalPolicy } from "aws-cdk-lib";
import type { HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpJwtAuthorizer } from "aws-cdk-lib/aws-apigatewayv2-authorizers";
import type { Distribution } from "aws-cdk-lib/aws-cloudfront";
import type { IUserPool } from "aws-cdk-lib/aws-cognito";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { Key } from "aws-cdk-lib/aws-kms";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { BadConfig, type Config, type ConfigInput } from "../functions/core/config/config.ts";
import { checkFunctionNames } from "../functions/core/config/function-names.ts";
import { addressesOf } from "../functions/core/config/platforms.ts";
import { guarded } from "../functions/features/log/index.ts";
import { parseConfig, systemOf, webFilesOf } from "../functions/setup.ts";
import { Api } from "./api.ts";
import { Archive } from "./archive.ts";
import { Buckets } from "./buckets.ts";
import { Functions } from "./functions.ts";
import { Monitoring } from "./monitoring.ts";
import type { NetworkProps } from "./network.ts";
import { Secrets } from "./secrets.ts";
import { existingIssuer, type Issuer, StaffPool } from "./sign-in.ts";
import { Site } from "./site.ts";
import { Sockets } from "./sockets.ts";
import { Tables } from "./tables.ts";
import { Triggers } from "./triggers.ts";

/** The config file's settings, and a network. A setting must be a plain value, not a CDK token. */
export type CroupierProps = ConfigInput & NetworkProps;

const COGNITO_GROUPS = "cognito:groups";

function refusePlainHttp({ platforms }: Config): void {
  for (const [name, platform] of Object.entries(platforms)) {
    const [path] = addressesOf(platform).find(([, url]) => new URL(url).protocol !== "https:") ?? [];
    if (path) throw new BadConfig(`platforms.${name}.${path}: must be an https:// URL on AWS`);
  }
}

/** The whole system: the API, the pages, staff sign-in, the tables, the archive and the alarms. */
export class Croupier extends Construct {
  /** Where the game page is, with the back office at /office/ and the API at /v1. */
  readonly url: string;
  readonly api: HttpApi;
  readonly distribution: Distribution;
  readonly eventsTable: ITable;
  readonly stateTable: ITable;
  readonly archiveBucket: IBucket;
  readonly alarmTopic: ITopic;
  /** Absent when `aws.oidc` names another issuer. */
  readonly userPool: IUserPool | undefined;

  constructor(scope: Construct, id: string, props: CroupierProps = {}) {
    super(scope, id);
    const { vpc, vpcSubnets, securityGroups, ...settings } = props;
    const config = parseConfig(settings);
    refusePlainHttp(config);
    const { aws } = config;
    const system = systemOf(config);
    checkFunctionNames(config, system.jobs);
    const issuer = this.issuer(config);
    const key = new Key(this, "DataKey", {
      description: "Encrypts Croupier's tables, archive, log and exports",
      enableKeyRotation: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    const tables = new Tables(this, "Tables", key, aws);
    const buckets = new Buckets(this, "Buckets", key);
    const archive = new Archive(this, "Archive", buckets, aws, system.games).bucket;
    const exports = buckets.encrypted("Exports", {
      lifecycleRules: [{ prefix: "pieces/", expiration: Duration.days(7) }],
    });
    // It is no part of a restore.
    const log = buckets.encrypted("Log");
    const triggers = new Triggers(this, "Triggers", tables, buckets);
    const secrets = new Secrets(this, "Secrets");

    const api = new Api(this, "Api", config);
    const sockets = new Sockets(this, "Sockets", aws);
    const reaches = { game: [sockets.origin], office: issuer.origins };
    const site = new Site(this, "Site", { config, buckets, log, apiHost: api.host, reaches });
    const { clientId, audiences } = issuer.admit(`${site.url}/office/`);
    const { cognitoDomain } = issuer;
    const assets = site.publish(
      {
        apiUrl: "",
        oidc: { issuer: issuer.url, clientId, scope: `openid ${issuer.scope}`, cognitoDomain },
      },
      webFilesOf(config),
    );

    const parts = { config, system, tables, secrets, triggers, sockets, archive, exports, log, webUrl: site.url };
    const functions = new Functions(this, "Functions", { ...parts, network: { vpc, vpcSubnets, securityGroups } });
    // It serves the platforms' copy of the game page, which names the assets.
    functions.backoffice.node.defaultChild?.node.addDependency(assets);
    const authorizer = new HttpJwtAuthorizer("Staff", issuer.url, { jwtAudience: audiences });
    api.serve(functions.play, system.playRoutes, { authorizer, scope: issuer.scope });
    api.serve(
      functions.backoffice,
      system.backofficeRoutes.map((route) => guarded(route, config)),
      { authorizer, scope: issuer.scope },
    );
    const { topic } = new Monitoring(this, "Monitoring", { config, api, functions, triggers, tables });

    this.url = site.url;
    this.api = api.http;
    this.distribution = site.distribution;
    this.eventsTable = tables.events;
    this.stateTable = tables.state;
    this.archiveBucket = archive;
    this.alarmTopic = topic;
    this.userPool = issuer instanceof StaffPool ? issuer.pool : undefined;
    this.output({
      Url: site.url,
      DistributionDomain: site.distribution.distributionDomainName,
      BackofficeFunction: functions.backoffice.functionName,
      ArchiveBucket: archive.bucketName,
      FailedBatchesBucket: triggers.failedBatches.bucketName,
      FailedRunsQueue: triggers.failedRuns.queueUrl,
      AlarmTopic: topic.topicArn,
      ...(issuer instanceof StaffPool && {
        UserPool: issuer.pool.userPoolId,
        PlatformClient: issuer.platform.userPoolClientId,
        TokenUrl: issuer.tokenUrl,
      }),
    });
    if (issuer instanceof StaffPool && issuer.machines.size > 0) {
      const clients = [...issuer.machines].map(([name, client]) => `${name}=${client.userPoolClientId}`);
      this.output({ MachineClients: clients.join(" ") });
    }
  }

  private issuer({ aws, rolesClaim }: Config): Issuer {
    if (aws.oidc) return existingIssuer(aws.oidc);
    if (rolesClaim !== COGNITO_GROUPS)
      throw new BadConfig(`rolesClaim: must be ${COGNITO_GROUPS} unless aws.oidc names another issuer`);
    return new StaffPool(this, "Staff", aws.machineClients);
  }

  private output(values: Record<string, string>): void {
    const prefix = this.node.id.replace(/[^A-Za-z0-9]/g, "");
    for (const [name, value] of Object.entries(values)) new CfnOutput(this, name, { key: prefix + name, value });
  }
}
