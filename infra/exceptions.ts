import { Validations } from "aws-cdk-lib";
import type { IConstruct } from "constructs";

/** Excepts a construct, and all within it, from one of cdk-nag's AWS Solutions rules. It needs no cdk-nag itself. */
export function except(construct: IConstruct, rule: string, reason: string): void {
  Validations.of(construct).acknowledge({ id: `AwsSolutions-${rule}`, reason });
}
