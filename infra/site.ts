import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Annotations, Aws, CfnCondition, Duration, Fn, Stack, Stage } from "aws-cdk-lib";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import * as cloudfront from "aws-cdk-lib/aws-cloudfront";
import { HttpOrigin, S3BucketOrigin } from "aws-cdk-lib/aws-cloudfront-origins";
import { Effect, PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { Bucket } from "aws-cdk-lib/aws-s3";
import { BucketDeployment, CacheControl, type ISource, Source } from "aws-cdk-lib/aws-s3-deployment";
import { Construct, type IConstruct } from "constructs";
import { present } from "../domain/invariant.ts";
import { BadConfig, type Config } from "../functions/core/config/config.ts";
import { contentSecurityPolicy, gamePagePolicy } from "../functions/core/http/page-headers.ts";
import { inPackage } from "../functions/core/package-root.ts";
import { PUBLIC_FOLDER } from "../functions/store/log-files.ts";
import type { Buckets } from "./buckets.ts";
import { except } from "./exceptions.ts";
import { logGroup } from "./function.ts";

const PAGES = inPackage("dist/web");

/** S3 behind CloudFront has no index documents. */
const FOLDER_INDEX = `function handler(event) {
  var request = event.request;
  if (request.uri === "/office" || request.uri === "/reference")
    return { statusCode: 301, headers: { location: { value: request.uri + "/" } } };
  if (request.uri.endsWith("/")) request.uri += "index.html";
  return request;
}`;

/** User-Agent is the only header that the gateway can write to its access log, and nothing else of ours reads it. */
const CALLER_ADDRESS = `function handler(event) {
  event.request.headers["user-agent"] = { value: event.viewer.ip };
  return event.request;
}`;

const MAX_POLICY_LENGTH = 1783;
const LOG_PREFIX = "site/";
/** CloudFront writes its own logs only to buckets in the regions that need no opting in, and AWS adds none to those. */
const LOGGING_REGIONS = [
  ...["us-east-1", "us-east-2", "us-west-1", "us-west-2", "ca-central-1", "sa-east-1"],
  ...["eu-central-1", "eu-north-1", "eu-west-1", "eu-west-2", "eu-west-3"],
  ...["ap-northeast-1", "ap-northeast-2", "ap-northeast-3", "ap-south-1", "ap-southeast-1", "ap-southeast-2"],
];

export interface SiteProps {
  config: Config;
  buckets: Buckets;
  /** Has the log's tiles, under their URLs' paths. */
  log: Bucket;
  apiHost: string;
  /** The other origins that each page connects to. */
  reaches: { game: string[]; office: string[] };
}

/** The pages and the API under one origin, so that no bet waits for a CORS preflight. */
export class Site extends Construct {
  readonly distribution: cloudfront.Distribution;
  readonly url: string;
  private readonly bucket: Bucket;
  /** Starts the names of what CloudFront names for the whole account, and not for one region. */
  private readonly prefix: string;

  constructor(scope: Construct, id: string, { config, buckets, log, apiHost, reaches }: SiteProps) {
    super(scope, id);
    const { domain, stage } = config.aws;
    this.prefix = `croupier-${stage}-${Stack.of(this).region}`;
    this.bucket = buckets.plain("Pages");
    const originAccessControl = new cloudfront.S3OriginAccessControl(this, "Access", {
      originAccessControlName: this.prefix,
    });
    const pages = {
      origin: S3BucketOrigin.withOriginAccessControl(this.bucket, { originAccessControl }),
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
      functionAssociations: [this.onRequest("FolderIndex", FOLDER_INDEX)],
    };
    const gamePage = {
      ...pages,
      responseHeadersPolicy: this.headers("GameHeaders", gamePagePolicy(config, reaches.game)),
    };
    this.distribution = new cloudfront.Distribution(this, "Distribution", {
      defaultBehavior: {
        ...pages,
        responseHeadersPolicy: this.headers("Headers", contentSecurityPolicy(reaches.office)),
      },
      additionalBehaviors: {
        // CloudFront chooses a behaviour before the function adds index.html to the path.
        "/": gamePage,
        "/index.html": gamePage,
        ...(config.publicLog && {
          [`/${PUBLIC_FOLDER}/tile/*`]: {
            origin: S3BucketOrigin.withOriginAccessControl(log, { originAccessControl }),
            viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
          },
        }),
        "/v1/*": {
          origin: new HttpOrigin(apiHost),
          viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
          allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
          cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
          originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
          functionAssociations: [this.onRequest("CallerAddress", CALLER_ADDRESS)],
        },
      },
      // CloudFront keeps errors for ten seconds unless told, and one player's 404 is not another's.
      errorResponses: [403, 404, 500, 502, 503, 504].map((httpStatus) => ({ httpStatus, ttl: Duration.seconds(0) })),
      logBucket: buckets.accessLogs,
      logFilePrefix: LOG_PREFIX,
      ...(domain && {
        domainNames: [domain.name],
        certificate: Certificate.fromCertificateArn(this, "Certificate", domain.certificateArn),
        minimumProtocolVersion: cloudfront.SecurityPolicyProtocol.TLS_V1_2_2021,
      }),
    });
    if (config.publicLog) this.showOnlyTiles(log);
    this.logWherePossible(buckets.accessLogs);
    this.url = `https://${domain?.name ?? this.distribution.distributionDomainName}`;
    except(this.distribution, "CFR1", "The operator's platform locates a player before it asks for a session.");
    except(
      this.distribution,
      "CFR2",
      "The gateway throttles. A web ACL lives in us-east-1, and is the operator's to add.",
    );
    if (!domain)
      except(this.distribution, "CFR4", "CloudFront's own certificate allows TLS 1.0. `aws.domain` ends that.");
  }

  /** Assets go first and old ones stay, so that no page ever names a file that is not there. It returns their upload. */
  publish(pageConfig: object, gameFiles: ReadonlyMap<string, Buffer>): IConstruct {
    const upload = { destinationBucket: this.bucket, prune: false, logGroup: logGroup(this, "UploadLogs") };
    const assets = new BucketDeployment(this, "Assets", {
      ...upload,
      sources: [Source.asset(join(PAGES, "assets"))],
      destinationKeyPrefix: "assets/",
      cacheControl: [CacheControl.fromString("public, max-age=31536000, immutable")],
    });
    const pages = new BucketDeployment(this, "Pages", {
      ...upload,
      sources: [
        Source.asset(PAGES, { exclude: ["assets"] }),
        Source.jsonData("config.json", pageConfig),
        ...this.sourcesOf(gameFiles),
      ],
      cacheControl: [CacheControl.noCache()],
    });
    const assetsUpload = assets.node.findChild("CustomResource");
    pages.node.addDependency(assetsUpload);

    const uploader = pages.handlerRole.node.scope ?? Stack.of(this);
    for (const rule of ["IAM4", "IAM5", "L1"])
      except(uploader, rule, "CDK's own function, which copies the pages to their bucket during a deployment.");
    return assetsUpload;
  }

  private sourcesOf(files: ReadonlyMap<string, Buffer>): ISource[] {
    if (files.size === 0) return [];
    const folder = mkdtempSync(join(present(Stage.of(this), "the app").assetOutdir, "croupier-games."));
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return [Source.asset(folder)];
  }

  private onRequest(id: string, source: string): cloudfront.FunctionAssociation {
    const code = cloudfront.FunctionCode.fromInline(source);
    return {
      function: new cloudfront.Function(this, id, { code, runtime: cloudfront.FunctionRuntime.JS_2_0 }),
      eventType: cloudfront.FunctionEventType.VIEWER_REQUEST,
    };
  }

  /** The bucket's other files name players. */
  private showOnlyTiles(log: Bucket): void {
    Annotations.of(this.distribution).acknowledgeWarning(
      "@aws-cdk/aws-cloudfront-origins:wildcardKeyPolicyForOac",
      "A key cannot name a distribution that depends on it. The bucket's policy names it, and allows only tiles.",
    );
    const principals = [new ServicePrincipal("cloudfront.amazonaws.com")];
    const notResources = [log.arnForObjects(`${PUBLIC_FOLDER}/*`)];
    log.addToResourcePolicy(
      new PolicyStatement({ effect: Effect.DENY, principals, actions: ["s3:GetObject"], notResources }),
    );
    // Without this S3 answers 403 for a missing tile. No request for a list gets through the behaviour's path.
    log.addToResourcePolicy(
      new PolicyStatement({
        principals,
        actions: ["s3:ListBucket"],
        resources: [log.bucketArn],
        conditions: { StringEquals: { "AWS:SourceArn": this.distribution.distributionArn } },
      }),
    );
  }

  /** The template does not know its region, so CloudFormation decides. The API keeps its own log everywhere. */
  private logWherePossible(bucket: Bucket): void {
    const { logicalId } = new CfnCondition(this, "CanLog", {
      expression: Fn.conditionOr(...LOGGING_REGIONS.map((region) => Fn.conditionEquals(Aws.REGION, region))),
    });
    const logging = { Bucket: bucket.bucketRegionalDomainName, Prefix: LOG_PREFIX };
    const distribution = this.distribution.node.defaultChild as cloudfront.CfnDistribution;
    distribution.addPropertyOverride("DistributionConfig.Logging", Fn.conditionIf(logicalId, logging, Aws.NO_VALUE));
  }

  private headers(id: string, policy: string): cloudfront.ResponseHeadersPolicy {
    if (policy.length > MAX_POLICY_LENGTH)
      throw new BadConfig(
        `frameOrigins: CloudFront takes a content security policy of ${MAX_POLICY_LENGTH} characters at most`,
      );
    return new cloudfront.ResponseHeadersPolicy(this, id, {
      responseHeadersPolicyName: `${this.prefix}-${id}`,
      securityHeadersBehavior: {
        contentSecurityPolicy: { contentSecurityPolicy: policy, override: true },
        contentTypeOptions: { override: true },
        referrerPolicy: { referrerPolicy: cloudfront.HeadersReferrerPolicy.NO_REFERRER, override: true },
        strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
      },
    });
  }
}
