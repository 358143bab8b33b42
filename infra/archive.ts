import { Duration, Stack } from "aws-cdk-lib";
import { CfnNamedQuery, CfnWorkGroup } from "aws-cdk-lib/aws-athena";
import { CfnDatabase, CfnTable } from "aws-cdk-lib/aws-glue";
import { AnyPrincipal, Effect, PolicyStatement } from "aws-cdk-lib/aws-iam";
import { type Bucket, ObjectLockRetention } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import type { Games } from "../domain/games/games.ts";
import type { AwsConfig } from "../functions/core/config/aws.ts";
import { ARCHIVE_PREFIX, type ArchiveRow } from "../functions/features/archive/index.ts";
import { archiveQueries } from "./archive-queries.ts";
import type { Buckets } from "./buckets.ts";

const COLUMNS: Record<keyof ArchiveRow, string> = {
  format: "int",
  stream: "string",
  version: "bigint",
  at: "bigint",
  commandId: "string",
  actor: "string",
  events: "string",
  prev: "string",
  hash: "string",
  private: "string",
};

/** Every commit under Object Lock, and the way to ask Athena about them. */
export class Archive extends Construct {
  readonly bucket: Bucket;

  constructor(scope: Construct, id: string, buckets: Buckets, { stage, archive }: AwsConfig, games: Games) {
    super(scope, id);
    this.bucket = buckets.encrypted("Archive", {
      versioned: true,
      objectLockDefaultRetention: ObjectLockRetention[archive.mode](Duration.days(archive.days)),
    });
    // Object Lock keeps the version, but a delete marker over it would hide it from Athena.
    this.bucket.addToResourcePolicy(
      new PolicyStatement({
        effect: Effect.DENY,
        principals: [new AnyPrincipal()],
        actions: ["s3:DeleteObject"],
        resources: [this.bucket.arnForObjects("*")],
      }),
    );
    const database = this.catalogue(`croupier_${stage}`);
    const results = buckets.encrypted("QueryResults", { lifecycleRules: [{ expiration: Duration.days(30) }] });
    const workGroup = new CfnWorkGroup(this, "WorkGroup", {
      name: `croupier-${stage}`,
      recursiveDeleteOption: true,
      workGroupConfiguration: {
        enforceWorkGroupConfiguration: true,
        engineVersion: { selectedEngineVersion: "Athena engine version 3" },
        resultConfiguration: {
          outputLocation: results.s3UrlForObject("results/"),
          encryptionConfiguration: { encryptionOption: "SSE_KMS", kmsKey: results.encryptionKey?.keyArn },
        },
      },
    });
    for (const { name, description, sql } of archiveQueries(games)) {
      new CfnNamedQuery(this, name, { name, description, queryString: sql, database, workGroup: workGroup.ref });
    }
  }

  /** Athena works the partitions out from the dates, so no crawler runs. Returns the database's name. */
  private catalogue(name: string): string {
    const catalogId = Stack.of(this).account;
    const { ref: databaseName } = new CfnDatabase(this, "Database", { catalogId, databaseInput: { name } });
    const location = this.bucket.s3UrlForObject(ARCHIVE_PREFIX);
    new CfnTable(this, "Commits", {
      catalogId,
      databaseName,
      tableInput: {
        name: "commits",
        tableType: "EXTERNAL_TABLE",
        partitionKeys: [{ name: "day", type: "string" }],
        parameters: {
          classification: "json",
          "projection.enabled": "true",
          "projection.day.type": "date",
          "projection.day.format": "yyyy-MM-dd",
          "projection.day.range": "2026-01-01,NOW",
          "storage.location.template": `${location}day=\${day}/`,
        },
        storageDescriptor: {
          location,
          columns: Object.entries(COLUMNS).map(([column, type]) => ({ name: column.toLowerCase(), type })),
          inputFormat: "org.apache.hadoop.mapred.TextInputFormat",
          outputFormat: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
          serdeInfo: { serializationLibrary: "org.openx.data.jsonserde.JsonSerDe" },
        },
      },
    });
    return databaseName;
  }
}
