export const ROLES = ["cashier", "operator", "auditor", "platform-manager"] as const;
export type Role = (typeof ROLES)[number];

/** The roles that can be held for one platform alone. */
export const PLATFORM_ROLES = ["cashier", "operator", "auditor"] as const satisfies readonly Role[];
export type PlatformRole = (typeof PLATFORM_ROLES)[number];

export type Claims = Record<string, unknown>;

const SCOPE_CLAIMS = ["scope", "scp"];
const SCOPE_PREFIX = "croupier/";
const PLATFORM_ROLE = new RegExp(`^platform:([a-z][a-z0-9-]*):(?:${PLATFORM_ROLES.join("|")})$`);

/** The group that gives a role for one platform alone. */
export const platformGroup = (platform: string, role: string): string => `platform:${platform}:${role}`;

export const isRole = (name: string): boolean => ROLES.includes(name as Role) || PLATFORM_ROLE.test(name);

/** Dots lead into nested claims, but a claim's own name may have dots too, as `https://casino.example/roles` does. */
function claimAt(claims: unknown, path: string): unknown {
  if (typeof claims !== "object" || claims === null) return undefined;
  if (Object.hasOwn(claims, path)) return (claims as Claims)[path];
  const outer = Object.keys(claims).filter((name) => path.startsWith(`${name}.`));
  return outer.map((name) => claimAt((claims as Claims)[name], path.slice(name.length + 1))).find(Boolean);
}

/**
 * Some issuers send a list as one string, with commas or spaces between. Others send a lone group so, and its name may
 * have spaces. So spaces divide only a run of roles, and "former operator" stays one name.
 */
function groupsIn(claim: unknown): unknown[] {
  if (typeof claim !== "string") return Array.isArray(claim) ? claim : [];
  return claim
    .replace(/^\[(.*)\]$/, "$1")
    .split(",")
    .map((name) => name.trim().split(/\s+/))
    .flatMap((words) => (words.every(isRole) ? words : []));
}

const scopesIn = (claim: unknown): unknown[] => (typeof claim === "string" ? claim.split(" ") : [claim].flat());

/** People have roles through a claim. A machine client has no groups, and has them as scopes like `croupier/cashier`. */
function namesIn(claims: Claims, rolesClaim: string): string[] {
  const isText = (value: unknown): value is string => typeof value === "string";
  const scopes = SCOPE_CLAIMS.flatMap((name) => scopesIn(claims[name])).filter(isText);
  return [
    ...groupsIn(claimAt(claims, rolesClaim)).filter(isText),
    ...scopes.flatMap((scope) => (scope.startsWith(SCOPE_PREFIX) ? scope.slice(SCOPE_PREFIX.length) : [])),
  ];
}

export function rolesIn(claims: Claims, rolesClaim: string): Role[] {
  const names = namesIn(claims, rolesClaim);
  return ROLES.filter((role) => names.includes(role));
}

export function platformRolesIn(claims: Claims, rolesClaim: string): Record<string, PlatformRole[]> {
  const names = namesIn(claims, rolesClaim);
  const platforms = names.flatMap((name) => PLATFORM_ROLE.exec(name)?.[1] ?? []).sort();
  const rolesFor = (platform: string): PlatformRole[] =>
    PLATFORM_ROLES.filter((role) => names.includes(platformGroup(platform, role)));
  return Object.fromEntries(platforms.map((platform) => [platform, rolesFor(platform)]));
}

/** Where a member of staff has one of the roles. A role for one platform adds nothing to a role for another. */
export function scopeOf(
  staff: { roles: Role[]; platformRoles: Record<string, PlatformRole[]> },
  wanted: readonly Role[],
  wantedAtPlatform: readonly Role[] = wanted,
): readonly string[] | null {
  if (staff.roles.some((role) => wanted.includes(role))) return null;
  const suffice = (held: readonly Role[]): boolean => held.some((role) => wantedAtPlatform.includes(role));
  return Object.entries(staff.platformRoles).flatMap(([platform, held]) => (suffice(held) ? platform : []));
}

export const whereRolesAre = (rolesClaim: string): string =>
  `Roles are looked for in the claim "${rolesClaim}" (the setting rolesClaim), and as croupier/<role> in "scope" and "scp".`;
