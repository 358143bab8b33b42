import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Stage } from "aws-cdk-lib";
import { Asset } from "aws-cdk-lib/aws-s3-assets";
import { Construct } from "constructs";
import { present } from "../domain/invariant.ts";
import type { Config } from "../functions/core/config/config.ts";
import { bundledFileOf } from "../functions/games/bundled.ts";
import { CONFIG_FILE } from "../functions/lambda-runtime.ts";
import { deployedForm, packageSourcesOf, packagesOf } from "../functions/setup.ts";

/** The config as the functions get it. Their environment holds only 4 KB, so it is a file in each bundle, as its games are. */
export class DeployedConfig extends Construct {
  /** By their names in a bundle. */
  readonly files: Record<string, string>;
  readonly packageSources: Record<string, string>;
  /** The `s3://` address of a copy, for the commands with `--aws`. */
  readonly url: string;

  constructor(scope: Construct, id: string, config: Config) {
    super(scope, id);
    const text = JSON.stringify(deployedForm(config));
    const games = packagesOf(config).map(({ name, code, definition }) => [
      bundledFileOf(definition.rules.id),
      JSON.stringify({ name, code }),
    ]);
    this.files = { [CONFIG_FILE]: text, ...Object.fromEntries(games) };
    this.packageSources = packageSourcesOf(config);
    const folder = present(Stage.of(this), "the app").assetOutdir;
    const path = join(folder, `croupier-config.${hash("sha256", text)}.json`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, text);
    this.url = new Asset(this, "Copy", { path }).s3ObjectUrl;
  }
}
