import { RemovalPolicy, Stack } from "aws-cdk-lib";
import { ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Key } from "aws-cdk-lib/aws-kms";
import { CfnRotationSchedule, Secret, type SecretStringGenerator } from "aws-cdk-lib/aws-secretsmanager";
import { Construct } from "constructs";
import { except } from "./exceptions.ts";
import type { CroupierFunction } from "./function.ts";

// Never change these for a deployed stack: CloudFormation would generate the secret again, and lose every key in it.
const RANDOM: SecretStringGenerator = { passwordLength: 48, excludePunctuation: true };
const KEYRING: SecretStringGenerator = { ...RANDOM, secretStringTemplate: "{}", generateStringKey: "0" };

export class Secrets extends Construct {
  readonly sealing: Secret;
  readonly session: Secret;
  readonly exports: Secret;
  readonly state: Secret;
  readonly log: Secret;
  readonly webhooks: Secret;
  private readonly key: Key;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.key = new Key(this, "Key", {
      description: "Encrypts Croupier's secrets",
      enableKeyRotation: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    this.sealing = this.secret("Sealing", "The keyring that seals server seeds", KEYRING);
    this.session = this.secret("Session", "The keyring that signs players' tokens", KEYRING);
    this.exports = this.secret("Exports", "The secret behind the key that signs exports", RANDOM);
    except(this.exports, "SMG4", "Regulators hold its public key, so it changes only by agreement with them.");
    this.state = this.secret("State", "The secret that seals the states cached on commits", RANDOM);
    except(this.state, "SMG4", "Commits never change, so their seals cannot be made again under a new one.");
    this.log = this.secret("Log", "The secret behind the key that signs the log", RANDOM);
    except(this.log, "SMG4", "Auditors and players hold its public key, which stands for the log.");
    this.webhooks = this.secret("Webhooks", "The secret behind the webhooks' own", RANDOM);
    except(this.webhooks, "SMG4", "Staff rotate each endpoint's secret when its receiver is ready.");
  }

  rotateWith(rotator: CroupierFunction, days: number): void {
    const { account } = Stack.of(this);
    rotator.addPermission("Rotation", {
      principal: new ServicePrincipal("secretsmanager.amazonaws.com"),
      sourceAccount: account,
    });
    rotator.readsSecret("SEALING_SECRET", this.sealing);
    rotator.readsSecret("SESSION_SECRET", this.session);
    const keyrings = [this.sealing, this.session];
    rotator.allow(
      ["secretsmanager:PutSecretValue", "secretsmanager:UpdateSecretVersionStage"],
      keyrings.map(({ secretArn }) => secretArn),
    );
    rotator.allow(["kms:GenerateDataKey"], [this.key.keyArn]);
    for (const secret of keyrings) {
      const schedule = new CfnRotationSchedule(this, `${secret.node.id}Rotation`, {
        secretId: secret.secretArn,
        rotationLambdaArn: rotator.functionArn,
        rotationRules: { automaticallyAfterDays: days },
        rotateImmediatelyOnUpdate: false,
      });
      schedule.node.addDependency(rotator);
    }
  }

  private secret(id: string, description: string, generateSecretString: SecretStringGenerator): Secret {
    return new Secret(this, id, {
      description,
      generateSecretString,
      encryptionKey: this.key,
      removalPolicy: RemovalPolicy.RETAIN,
    });
  }
}
