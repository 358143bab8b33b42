import { ROLES, type Role } from "./route.ts";

export type Claims = Record<string, unknown>;

const SCOPE_CLAIMS = ["scope", "scp"];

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
    .flatMap((words) => (words.every((word) => ROLES.includes(word as Role)) ? words : []));
}

const scopesIn = (claim: unknown): unknown[] => (typeof claim === "string" ? claim.split(" ") : [claim].flat());

/** People have roles through a claim. A machine client has no groups, and has them as scopes like `croupier/cashier`. */
export function rolesIn(claims: Claims, rolesClaim: string): Role[] {
  const groups = groupsIn(claimAt(claims, rolesClaim));
  const scopes = SCOPE_CLAIMS.flatMap((name) => scopesIn(claims[name]));
  return ROLES.filter((role) => groups.includes(role) || scopes.includes(`croupier/${role}`));
}

export const whereRolesAre = (rolesClaim: string): string =>
  `Roles are looked for in the claim "${rolesClaim}" (the setting rolesClaim), and as croupier/<role> in "scope" and "scp".`;
