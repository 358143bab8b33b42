import { RemovalPolicy, Stack } from "aws-cdk-lib";
import {
  type Attribute,
  AttributeType,
  BillingMode,
  type ITable,
  ProjectionType,
  StreamViewType,
  Table,
  TableEncryption,
  type TableProps,
  type WarmThroughput,
} from "aws-cdk-lib/aws-dynamodb";
import { AnyPrincipal, Effect, PolicyDocument, PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IKey } from "aws-cdk-lib/aws-kms";
import { Construct } from "constructs";
import type { AwsConfig } from "../functions/core/config/aws.ts";
import { type Key, TABLES, type TableDefinition, TIME_INDEX } from "../functions/store/tables.ts";

/** Every way to change or remove an item but `PutItem`, which adds commits too. */
export const REWRITING_ACTIONS = [
  "dynamodb:UpdateItem",
  "dynamodb:DeleteItem",
  "dynamodb:BatchWriteItem",
  "dynamodb:PartiQLUpdate",
  "dynamodb:PartiQLDelete",
];

const attribute = ({ name, type }: Key): Attribute => ({
  name,
  type: type === "S" ? AttributeType.STRING : AttributeType.NUMBER,
});

const warm = (units: AwsConfig["warmThroughput"]["events"]): WarmThroughput | undefined =>
  units && { readUnitsPerSecond: units.reads, writeUnitsPerSecond: units.writes };

export class Tables extends Construct {
  /** The tables in use: the stack's own, or the restored ones. */
  readonly events: ITable;
  readonly state: ITable;
  readonly eventsStreamArn: string;

  constructor(
    scope: Construct,
    id: string,
    readonly key: IKey,
    { restored, warmThroughput }: AwsConfig,
  ) {
    super(scope, id);
    // Binds people as well as functions. A table's policy reaches only that table, and cannot name it without a cycle.
    const appendOnly = new PolicyStatement({
      effect: Effect.DENY,
      principals: [new AnyPrincipal()],
      actions: REWRITING_ACTIONS,
      resources: ["*"],
    });
    const events = this.table("Events", TABLES.events, {
      stream: StreamViewType.NEW_IMAGE,
      resourcePolicy: new PolicyDocument({ statements: [appendOnly] }),
      warmThroughput: warm(warmThroughput.events),
    });
    events.addGlobalSecondaryIndex({
      indexName: TIME_INDEX.name,
      partitionKey: attribute(TIME_INDEX.partitionKey),
      sortKey: attribute(TIME_INDEX.sortKey),
      projectionType: ProjectionType.INCLUDE,
      nonKeyAttributes: [...TIME_INDEX.includes],
      warmThroughput: warm(warmThroughput.timeIndex),
    });
    const state = this.table("State", TABLES.state, { warmThroughput: warm(warmThroughput.state) });

    this.eventsStreamArn = restored?.eventsStreamArn ?? (events.tableStreamArn as string);
    this.events = restored ? this.existing("RestoredEvents", restored.eventsStreamArn.split("/")[1] as string) : events;
    this.state = restored ? this.existing("RestoredState", restored.stateTable) : state;
  }

  private existing(id: string, resourceName: string): ITable {
    return Table.fromTableArn(
      this,
      id,
      Stack.of(this).formatArn({ service: "dynamodb", resource: "table", resourceName }),
    );
  }

  private table(id: string, definition: TableDefinition, props: Partial<TableProps>): Table {
    return new Table(this, id, {
      partitionKey: attribute(definition.partitionKey),
      sortKey: attribute(definition.sortKey),
      timeToLiveAttribute: definition.timeToLive,
      billingMode: BillingMode.PAY_PER_REQUEST,
      encryption: TableEncryption.CUSTOMER_MANAGED,
      encryptionKey: this.key,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
      ...props,
    });
  }
}
