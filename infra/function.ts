import { hash } from "node:crypto";
import { copyFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { AssetHashType, DockerImage, Duration } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, Function as LambdaFunction, Runtime, Tracing } from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ISecret } from "aws-cdk-lib/aws-secretsmanager";
import type { Construct } from "constructs";
import { inPackage } from "../functions/core/package-root.ts";
import { stampBundle } from "../functions/features/deployment/index.ts";
import { GAME_PAGE_FILE } from "../functions/lambda-runtime.ts";
import { bundle, HANDLER } from "./bundle.ts";
import type { DeployedConfig } from "./deployed-config.ts";
import { except } from "./exceptions.ts";
import { allowJoiningVpc, type NetworkProps } from "./network.ts";

export interface CroupierFunctionProps {
  /** The name of a file in functions/handlers/. */
  handler: string;
  seconds: number;
  memoryMb: number;
  environment: Record<string, string>;
  config: DeployedConfig;
  /** How many copies are kept for it, which is also the most that can run. */
  concurrency?: number | undefined;
  network?: NetworkProps | undefined;
}

export const logGroup = (scope: Construct, id: string): LogGroup =>
  new LogGroup(scope, id, { retention: RetentionDays.ONE_YEAR });

/** Bundles from the source in a clone, and from the compiled files in the installed package. */
function codeOf(name: string, { files, packageSources }: DeployedConfig): Code {
  const entry = fileURLToPath(new URL(`../functions/handlers/${name}${extname(import.meta.url)}`, import.meta.url));
  const tryBundle = (outdir: string): boolean => {
    bundle(entry, outdir);
    for (const [file, text] of Object.entries(files)) writeFileSync(join(outdir, file), text);
    if (name === "backoffice") copyFileSync(inPackage("dist/web/index.html"), join(outdir, GAME_PAGE_FILE));
    stampBundle(outdir, packageSources);
    return true;
  };
  // CDK remembers a bundle by its folder and options, and every handler is in one folder.
  return Code.fromAsset(dirname(entry), {
    assetHashType: AssetHashType.OUTPUT,
    // CDK wants an image to fall back on, and never does.
    bundling: {
      local: { tryBundle },
      image: DockerImage.fromRegistry("unused"),
      command: [name, hash("sha256", JSON.stringify([files, packageSources]))],
    },
  });
}

/** A function with a role that starts out able only to log and trace. */
export class CroupierFunction extends LambdaFunction {
  constructor(
    scope: Construct,
    id: string,
    { handler, seconds, memoryMb, environment, config, concurrency, network }: CroupierFunctionProps,
  ) {
    const role = new Role(scope, `${id}Role`, { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
    super(scope, id, {
      description: `Croupier's ${id.toLowerCase()} function`,
      code: codeOf(handler, config),
      handler: HANDLER,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      timeout: Duration.seconds(seconds),
      memorySize: memoryMb,
      reservedConcurrentExecutions: concurrency,
      // A job runs all day for no caller. Its traces would cost more than its runs, and say no more than its log.
      tracing: handler === "job" ? Tracing.DISABLED : Tracing.ACTIVE,
      logGroup: logGroup(scope, `${id}Logs`),
      environment,
      role,
      ...network,
    });
    if (network?.vpc) allowJoiningVpc(this);
    this.allow(["logs:CreateLogStream", "logs:PutLogEvents"], [this.logGroup.logGroupArn]);
    except(
      role,
      "IAM5[Resource::*]",
      "X-Ray's writes, ListStreams, BatchGetSecretValue and joining a VPC take no resource.",
    );
    except(this, "L1", "Node 24 is a supported long-term release, and the one that the bundles are built for.");
  }

  allow(actions: string[], resources: string[], conditions?: Record<string, unknown>): void {
    this.addToRolePolicy(new PolicyStatement({ actions, resources, conditions }));
  }

  readsSecret(variable: string, secret: ISecret): void {
    this.addEnvironment(variable, secret.secretArn);
    this.allow(["secretsmanager:GetSecretValue"], [secret.secretArn]);
    if (secret.encryptionKey) this.allow(["kms:Decrypt"], [secret.encryptionKey.keyArn]);
  }

  /** Allows actions on the objects under a prefix, and the use of the bucket's key that they need. */
  usesObjects(bucket: IBucket, prefix: string, actions: string[]): void {
    const objects = bucket.arnForObjects(`${prefix}*`);
    this.allow(actions, [objects]);
    const writes = actions.includes("s3:PutObject");
    const keyActions = writes ? ["kms:Decrypt", "kms:GenerateDataKey"] : ["kms:Decrypt"];
    if (bucket.encryptionKey) this.allow(keyActions, [bucket.encryptionKey.keyArn]);
    const [logicalId] = this.stack.resolve(bucket.bucketArn)["Fn::GetAtt"];
    except(this.role as Role, `IAM5[Resource::<${logicalId}.Arn>/${prefix}*]`, "Objects are named as they are made.");
  }
}
