import { Duration, RemovalPolicy, Stack } from "aws-cdk-lib";
import {
  AccountRecovery,
  CfnManagedLoginBranding,
  FeaturePlan,
  ManagedLoginVersion,
  Mfa,
  OAuthScope,
  ResourceServerScope,
  StandardThreatProtectionMode,
  UserPool,
  type UserPoolClient,
  type UserPoolResourceServer,
} from "aws-cdk-lib/aws-cognito";
import { Construct } from "constructs";
import type { AwsConfig } from "../functions/core/config/aws.ts";
import { ROLES } from "../functions/core/http/roles.ts";

/** Where staff tokens come from. */
export interface Issuer {
  url: string;
  /** The scope of people's access tokens. Requiring it keeps ID tokens out, and it grants no role. */
  scope: string;
  /** What the back office has to reach to sign in. */
  origins: string[];
  /** Where our own pool signs people out, which it does in a way of its own. */
  cognitoDomain?: string;
  /** Registers the back office at its address. Returns its client, and every audience that the gateway accepts. */
  admit(officeUrl: string): { clientId: string; audiences: string[] };
}

export function existingIssuer({
  issuer,
  scope,
  origins,
  clientId,
  audiences,
}: NonNullable<AwsConfig["oidc"]>): Issuer {
  return { url: issuer, scope, origins: [new URL(issuer).origin, ...origins], admit: () => ({ clientId, audiences }) };
}

const RESOURCE = "croupier";
const STAFF = new ResourceServerScope({ scopeName: "staff", scopeDescription: "A person, whose groups are the roles" });
const CASHIER = new ResourceServerScope({ scopeName: "cashier", scopeDescription: "Sessions, and money in and out" });

const scopeFor = (role: string): ResourceServerScope =>
  role === CASHIER.scopeName
    ? CASHIER
    : new ResourceServerScope({ scopeName: role, scopeDescription: `The role ${role}` });

export class StaffPool extends Construct implements Issuer {
  readonly pool: UserPool;
  /** The machine client of the operator's platform. */
  readonly platform: UserPoolClient;
  /** Those of `aws.machineClients`, by name. */
  readonly machines = new Map<string, UserPoolClient>();
  readonly cognitoDomain: string;
  readonly tokenUrl: string;
  readonly url: string;
  readonly scope = `${RESOURCE}/${STAFF.scopeName}`;
  readonly origins: string[];
  private readonly server: UserPoolResourceServer;

  constructor(scope: Construct, id: string, machineClients: AwsConfig["machineClients"]) {
    super(scope, id);
    const { account, region, urlSuffix } = Stack.of(this);
    this.pool = new UserPool(this, "Pool", {
      selfSignUpEnabled: false,
      signInAliases: { email: true },
      signInCaseSensitive: false,
      mfa: Mfa.REQUIRED,
      mfaSecondFactor: { otp: true, sms: false },
      passwordPolicy: {
        minLength: 12,
        requireLowercase: true,
        requireUppercase: true,
        requireDigits: true,
        requireSymbols: true,
      },
      accountRecovery: AccountRecovery.EMAIL_ONLY,
      featurePlan: FeaturePlan.PLUS,
      standardThreatProtectionMode: StandardThreatProtectionMode.AUDIT_ONLY,
      // The record names staff by their subjects, and only the pool can say who those were.
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    for (const role of ROLES) this.pool.addGroup(role, { groupName: role });
    const domain = this.pool.addDomain("Domain", {
      cognitoDomain: { domainPrefix: `croupier-${this.node.addr.slice(-8)}-${account}` },
      managedLoginVersion: ManagedLoginVersion.NEWER_MANAGED_LOGIN,
    });
    const roles = new Set([CASHIER.scopeName, ...Object.values(machineClients).flat()]);
    this.server = this.pool.addResourceServer("Api", {
      identifier: RESOURCE,
      scopes: [STAFF, ...[...roles].map(scopeFor)],
    });
    this.platform = this.addMachine("Platform", [CASHIER]);
    // A route cannot list every platform's scopes, so the staff scope takes these past the gateway.
    for (const [name, held] of Object.entries(machineClients))
      this.machines.set(name, this.addMachine(`Machine-${name}`, [STAFF, ...[...new Set(held)].map(scopeFor)]));
    this.url = this.pool.userPoolProviderUrl;
    this.cognitoDomain = domain.baseUrl();
    this.tokenUrl = `${domain.baseUrl()}/oauth2/token`;
    this.origins = [`https://cognito-idp.${region}.${urlSuffix}`, domain.baseUrl()];
  }

  private addMachine(id: string, scopes: ResourceServerScope[]): UserPoolClient {
    return this.pool.addClient(id, {
      generateSecret: true,
      authFlows: { userSrp: false },
      oAuth: {
        flows: { clientCredentials: true },
        scopes: scopes.map((scope) => OAuthScope.resourceServer(this.server, scope)),
      },
    });
  }

  /** Anyone who signs in gets every scope that this client may ask for, so no role's scope is among them. */
  admit(officeUrl: string): { clientId: string; audiences: string[] } {
    const { userPoolClientId: clientId } = this.pool.addClient("Office", {
      authFlows: { userSrp: true },
      preventUserExistenceErrors: true,
      enableTokenRevocation: true,
      // The gateway does not ask whether a token was revoked, so it lives for as short a time as Cognito allows.
      accessTokenValidity: Duration.minutes(5),
      idTokenValidity: Duration.minutes(5),
      refreshTokenValidity: Duration.hours(12),
      oAuth: {
        flows: { authorizationCodeGrant: true },
        scopes: [OAuthScope.OPENID, OAuthScope.resourceServer(this.server, STAFF)],
        callbackUrls: [officeUrl],
        logoutUrls: [officeUrl],
      },
    });
    new CfnManagedLoginBranding(this, "Branding", {
      userPoolId: this.pool.userPoolId,
      clientId,
      useCognitoProvidedValues: true,
    });
    const machines = [this.platform, ...this.machines.values()];
    return { clientId, audiences: [clientId, ...machines.map(({ userPoolClientId }) => userPoolClientId)] };
  }
}
