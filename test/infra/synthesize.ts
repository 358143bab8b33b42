import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve as resolvePath } from "node:path";
import { App } from "aws-cdk-lib";
import { addStack } from "../../infra/stack.ts";
import { buildPages } from "../../scripts/pages.mjs";

export const REGION = "eu-west-1";
export const ACCOUNT = "111111111111";
const PSEUDO = {
  "AWS::Partition": "aws",
  "AWS::Region": REGION,
  "AWS::AccountId": ACCOUNT,
  "AWS::URLSuffix": "aws.test",
};

export const tableArn = (name) => `arn:aws:dynamodb:${REGION}:${ACCOUNT}:table/${name}`;

/** Gives every reference the kind of value that CloudFormation would, made from the logical id. */
function resolve(value, resources) {
  const ref = (id) => {
    const { Type, Properties } = resources[id] ?? {};
    if (Type === "AWS::Cognito::UserPoolResourceServer") return Properties.Identifier;
    return PSEUDO[id] ?? (Type === "AWS::S3::Bucket" ? id.toLowerCase() : id);
  };
  const attribute = (id, name) => {
    const { Type } = resources[id];
    if (Type === "AWS::DynamoDB::Table") return tableArn(name === "Arn" ? id : `${id}/stream/1`);
    return Type === "AWS::S3::Bucket" && name === "Arn" ? `arn:aws:s3:::${ref(id)}` : `${id}.${name}`;
  };
  const visit = (node) => {
    if (node === null || typeof node !== "object") return node;
    if (Array.isArray(node)) return node.map(visit);
    if (node.Ref) return ref(node.Ref);
    if (node["Fn::GetAtt"]) return attribute(...node["Fn::GetAtt"]);
    if (node["Fn::Sub"]) return node["Fn::Sub"].replace(/\$\{(.+?)\}/g, (_, id) => ref(id));
    if (node["Fn::Join"]) return visit(node["Fn::Join"][1]).join(node["Fn::Join"][0]);
    return Object.fromEntries(Object.entries(node).map(([key, inner]) => [key, visit(inner)]));
  };
  return visit(value);
}

/** Synthesizes the app as `npm run synth` does, cdk-nag included, with no CLI and no credentials. */
export async function synthesize(folder, config, { bundling = false } = {}) {
  await buildPages();
  const configFile = join(folder, "config.json");
  writeFileSync(configFile, JSON.stringify(config));
  const app = new App({
    outdir: join(folder, "cdk.out"),
    treeMetadata: false,
    stackTraces: false,
    context: {
      ...JSON.parse(readFileSync(new URL("../../cdk.json", import.meta.url), "utf8")).context,
      config: configFile,
      "aws:cdk:enable-path-metadata": true,
      "aws:cdk:enable-asset-metadata": true,
      ...(!bundling && { "aws:cdk:bundling-stacks": [], "aws:cdk:disable-asset-staging": true }),
    },
  });
  const stack = addStack(app);
  const assembly = app.synth();
  const raw = assembly.getStackArtifact(stack.artifactId).template;
  const { Resources, Outputs } = raw;
  const resources = Object.entries(resolve(Resources, Resources)).map(([id, { Properties, ...resource }]) => ({
    id,
    ...resource,
    ...Properties,
    kind: resource.Type.replace("AWS::", ""),
    path: resource.Metadata["aws:cdk:path"].replace(/\/Resource$/, ""),
  }));
  const all = (kind) => resources.filter((resource) => resource.kind === kind);
  function one(kind, name = "") {
    const found = all(kind).filter(({ path }) => path.endsWith(name));
    if (found.length !== 1) throw new Error(`The template has ${found.length} of ${kind} ${name}`);
    return found[0];
  }
  return {
    app,
    stack,
    /** As CloudFormation gets it. */
    raw,
    outdir: assembly.directory,
    /** What `cdk deploy` would upload, by bucket and key. */
    uploads: Object.fromEntries(
      Object.values(assembly.tryGetArtifact(`${stack.artifactId}.assets`).contents.files).flatMap(
        ({ source, destinations }) =>
          Object.values(destinations).map(({ bucketName, objectKey }) => [
            `${resolve({ "Fn::Sub": bucketName }, Resources)}/${objectKey}`,
            resolvePath(assembly.directory, source.path),
          ]),
      ),
    ),
    outputs: resolve(Outputs, Resources),
    all,
    one,
    table: (name) => one("DynamoDB::Table", `/${name}`),
    functions: all("Lambda::Function")
      .filter(({ path }) => path.includes("/Functions/"))
      .map((fn) => ({ ...fn, name: fn.path.split("/").at(-1) })),
  };
}
