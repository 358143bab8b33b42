import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Stage } from "aws-cdk-lib";
import { Asset } from "aws-cdk-lib/aws-s3-assets";
import { Construct } from "constructs";
import { present } from "../domain/invariant.ts";
import type { Config } from "../functions/core/config/config.ts";
import { deployedForm } from "../functions/setup.ts";

/** The config as the functions get it. Their environment holds only 4 KB, so it is a file in each bundle. */
export class DeployedConfig extends Construct {
  readonly text: string;
  /** The `s3://` address of a copy, for the commands with `--aws`. */
  readonly url: string;

  constructor(scope: Construct, id: string, config: Config) {
    super(scope, id);
    this.text = JSON.stringify(deployedForm(config));
    const folder = present(Stage.of(this), "the app").assetOutdir;
    const path = join(folder, `croupier-config.${hash("sha256", this.text)}.json`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, this.text);
    this.url = new Asset(this, "Copy", { path }).s3ObjectUrl;
  }
}
