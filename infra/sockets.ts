import { WebSocketApi, WebSocketStage } from "aws-cdk-lib/aws-apigatewayv2";
import { WebSocketLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { Role } from "aws-cdk-lib/aws-iam";
import { Construct } from "constructs";
import type { AwsConfig } from "../functions/core/config/aws.ts";
import { except } from "./exceptions.ts";
import type { CroupierFunction } from "./function.ts";

const STAGE = "v1";

/** The WebSocket API, over which pages hear of changes. */
export class Sockets extends Construct {
  /** What a page connects to. */
  readonly url: string;
  readonly origin: string;
  private readonly api: WebSocketApi;
  private readonly stage: WebSocketStage;

  constructor(scope: Construct, id: string, { stage, throttle }: AwsConfig) {
    super(scope, id);
    this.api = new WebSocketApi(this, "Api", { apiName: `croupier-${stage}-sockets` });
    this.stage = new WebSocketStage(this, "Stage", {
      webSocketApi: this.api,
      stageName: STAGE,
      autoDeploy: true,
      throttle: { rateLimit: throttle.rate, burstLimit: throttle.burst },
    });
    this.url = this.stage.url;
    this.origin = this.url.slice(0, -`/${STAGE}`.length);
    except(this.stage, "APIG1", "A WebSocket API logs only through a role that is set for the whole account.");
  }

  serve(fn: CroupierFunction): void {
    const route = this.api.addRoute("$default", { integration: new WebSocketLambdaIntegration("Messages", fn) });
    except(route, "APIG4", "A browser can set no header, so the function checks the token in the first message.");
  }

  /** Lets a function post to connections, look at them and close them. */
  answeredBy(fn: CroupierFunction): void {
    fn.addEnvironment("SOCKET_CALLBACK_URL", this.stage.callbackUrl);
    this.stage.grantManagementApiAccess(fn);
    const [api] = Object.values(fn.stack.resolve(this.api.apiId));
    const connections = `arn:<AWS::Partition>:execute-api:<AWS::Region>:<AWS::AccountId>:<${api}>/${STAGE}/*/@connections/*`;
    except(fn.role as Role, `IAM5[Resource::${connections}]`, "Connections are named as they are made.");
  }
}
