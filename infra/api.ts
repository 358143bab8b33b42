import { Duration, Stack } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import {
  type CfnStage,
  CorsHttpMethod,
  HttpApi,
  HttpMethod,
  HttpRoute,
  HttpRouteKey,
  type HttpStage,
  type IHttpRouteAuthorizer,
  LogGroupLogDestination,
} from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import type { Config } from "../functions/core/config/config.ts";
import { GUEST_THROTTLE } from "../functions/core/http/auth.ts";
import { CORS_HEADERS } from "../functions/core/http/page-headers.ts";
import { type Route, routeKey } from "../functions/core/http/route.ts";
import { except } from "./exceptions.ts";
import { logGroup } from "./function.ts";

export interface StaffGate {
  authorizer: IHttpRouteAuthorizer;
  /** The scope of people's tokens. */
  scope: string;
}

/** No body and no other header, so no token. */
const ACCESS_LOG = {
  // CloudFront puts the caller's address in this header (see site.ts), since `ip` is then CloudFront's own.
  caller: "$context.identity.userAgent",
  requestId: "$context.requestId",
  at: "$context.requestTimeEpoch",
  ip: "$context.identity.sourceIp",
  route: "$context.routeKey",
  path: "$context.path",
  status: "$context.status",
  ms: "$context.responseLatency",
  staff: "$context.authorizer.claims.sub",
  error: "$context.error.message",
  integrationError: "$context.integrationErrorMessage",
};

interface Throttle {
  rate: number;
  burst: number;
}

export class Api extends Construct {
  readonly http: HttpApi;
  readonly host: string;
  readonly accessLogs: LogGroup;
  private readonly stage: HttpStage;
  private readonly platformThrottle: Throttle;

  constructor(scope: Construct, id: string, { allowedOrigins, aws }: Config) {
    super(scope, id);
    this.platformThrottle = aws.platformThrottle;
    const cors = {
      allowOrigins: allowedOrigins,
      allowMethods: [CorsHttpMethod.GET, CorsHttpMethod.POST],
      allowHeaders: [...CORS_HEADERS.allowed],
      exposeHeaders: [...CORS_HEADERS.exposed],
      maxAge: Duration.hours(2),
    };
    this.http = new HttpApi(this, "Http", {
      apiName: `croupier-${aws.stage}`,
      createDefaultStage: false,
      corsPreflight: allowedOrigins.length > 0 ? cors : undefined,
    });
    this.accessLogs = logGroup(this, "AccessLogs");
    this.stage = this.http.addStage("Stage", {
      autoDeploy: true,
      throttle: { rateLimit: aws.throttle.rate, burstLimit: aws.throttle.burst },
      accessLogSettings: {
        destination: new LogGroupLogDestination(this.accessLogs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
    const { region, urlSuffix } = Stack.of(this);
    this.host = `${this.http.apiId}.execute-api.${region}.${urlSuffix}`;
  }

  serve(fn: IFunction, routes: readonly Route[], staff: StaffGate): void {
    // A permission for each route would outgrow the 20 KB that a function's policy can hold.
    const integration = new HttpLambdaIntegration(fn.node.id, fn, { scopePermissionToRoute: false });
    for (const route of routes) {
      const { method, path, access } = route;
      const deployed = new HttpRoute(this, `${method}${path.replaceAll("/", "-")}`, {
        httpApi: this.http,
        routeKey: HttpRouteKey.with(path, HttpMethod[method]),
        integration,
        // Any one scope lets a token through. The function then checks its roles.
        ...(typeof access !== "string" && {
          authorizer: staff.authorizer,
          authorizationScopes: [staff.scope, ...access.map((role) => `croupier/${role}`)],
        }),
      });
      if (access === "public") except(deployed, "APIG4", "The route is public by design.");
      if (access === "player")
        except(deployed, "APIG4", "The function checks session tokens, which are HMAC and so not the gateway's kind.");
      if (access === "platform") {
        except(deployed, "APIG4", "The function checks the platform's signature of the body.");
        this.throttle(deployed, route, this.platformThrottle);
      }
      if (routeKey(route) === GUEST_THROTTLE.route) this.throttle(deployed, route, GUEST_THROTTLE);
    }
  }

  private throttle(deployed: HttpRoute, route: Route, { rate, burst }: Throttle): void {
    const stage = this.stage.node.defaultChild as CfnStage;
    const limits = { ThrottlingRateLimit: rate, ThrottlingBurstLimit: burst };
    stage.routeSettings = { ...stage.routeSettings, [routeKey(route)]: limits };
    // The gateway refuses settings for a route that it does not have yet.
    this.stage.node.addDependency(deployed);
  }
}
