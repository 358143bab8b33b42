import type { ISecurityGroup, IVpc, SubnetSelection } from "aws-cdk-lib/aws-ec2";
import { Effect, PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";

/** Where the functions that call casinos run, so that their calls come from known addresses. */
export interface NetworkProps {
  vpc?: IVpc | undefined;
  /** They need a way out, such as a NAT gateway. By default, the VPC's private subnets. */
  vpcSubnets?: SubnetSelection | undefined;
  /** By default, each function gets one that lets everything out and nothing in. */
  securityGroups?: ISecurityGroup[] | undefined;
}

const INTERFACE_ACTIONS = [
  "ec2:CreateNetworkInterface",
  "ec2:DeleteNetworkInterface",
  "ec2:DescribeNetworkInterfaces",
  "ec2:DescribeSubnets",
  "ec2:AssignPrivateIpAddresses",
  "ec2:UnassignPrivateIpAddresses",
];

/** Lambda joins a function to a VPC under the function's role. The second statement keeps that right from the code. */
export function allowJoiningVpc(fn: IFunction): void {
  const terms = { actions: INTERFACE_ACTIONS, resources: ["*"] };
  const byOurCode = { Null: { "lambda:SourceFunctionArn": "false" } };
  fn.addToRolePolicy(new PolicyStatement(terms));
  fn.addToRolePolicy(new PolicyStatement({ ...terms, effect: Effect.DENY, conditions: byOurCode }));
}
