import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import { readSession } from "../keys/sessions.ts";
import type { Runtime } from "../runtime.ts";
import { type Claims, platformGroup, platformRolesIn, rolesIn, scopeOf, whereRolesAre } from "./roles.ts";
import type { Caller, Route } from "./route.ts";

/** Anyone may ask for a guest, so the gateway allows only so many a second, from all callers together. */
export const GUEST_THROTTLE = { route: "POST /v1/guests", rate: 10, burst: 50 } as const;

export type GatewayEvent = APIGatewayProxyEventV2 & { requestContext: { authorizer?: { jwt?: { claims: Claims } } } };

export const NO_TOKEN = refuse("unauthenticated", "Send a token in the header `Authorization: Bearer <token>`.");

export const bearerToken = (header: string | undefined): string | undefined =>
  /^bearer +(\S+) *$/i.exec(header ?? "")?.[1];

/**
 * The claims of the token that the gateway verified. Its own copy of them has every list as the string `[a b]`, in which
 * a group with a space in its name looks like two. The gateway takes a token with or without `Bearer`.
 */
function verifiedClaims({ headers, requestContext }: GatewayEvent): (Claims & { sub: string }) | null {
  const subject = requestContext.authorizer?.jwt?.claims.sub;
  const payload = /^(?:bearer +)?[\w-]+\.([\w-]+)\.[\w-]+ *$/i.exec(headers.authorization ?? "")?.[1];
  if (typeof subject !== "string" || payload === undefined) return null;
  const claims = JSON.parse(Buffer.from(payload, "base64url").toString());
  return String(claims.sub) === subject ? { ...claims, sub: subject } : null;
}

/** Staff tokens have been verified by the gateway. Session tokens are ours, and are verified here. */
export async function identify(
  runtime: Runtime,
  { access, scoped, platformAccess }: Route,
  event: GatewayEvent,
): Promise<Caller | Refusal> {
  if (access === "public" || access === "platform") return null;
  if (access === "player") {
    const token = bearerToken(event.headers.authorization);
    return token ? readSession(await runtime.sessionKeys(), token, runtime.now()) : NO_TOKEN;
  }
  const claims = verifiedClaims(event);
  if (!claims) return NO_TOKEN;
  const { rolesClaim } = runtime.config;
  const held = { roles: rolesIn(claims, rolesClaim), platformRoles: platformRolesIn(claims, rolesClaim) };
  const scope = scopeOf(held, access, platformAccess);
  if (scope === null || (scoped && scope.length > 0)) return { kind: "staff", id: claims.sub, ...held, scope };
  const groups = Object.entries(held.platformRoles).flatMap(([platform, roles]) =>
    roles.map((role) => platformGroup(platform, role)),
  );
  const needed = `${access.join(" or ")}${groups.length > 0 && !scoped ? " for the whole deployment" : ""}`;
  const has = [...held.roles, ...groups].join(" and ") || "none";
  return refuse("forbidden", `This needs the role ${needed}, and the token has ${has}. ${whereRolesAre(rolesClaim)}`);
}
