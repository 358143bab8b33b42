import { isRefusal, type Refusal, refuseField } from "../../../domain/refusal.ts";
import { narrowScope, type Scope } from "../../core/http/scope.ts";
import type { Runtime } from "../../core/runtime.ts";
import { checkPlatformKnown } from "./players.ts";

/** What a list is cut to: the caller's platforms, or the one that the filter `platform` names. */
export async function scopeAsked(
  runtime: Runtime,
  scope: Scope,
  platform: string | undefined,
): Promise<{ scope: Scope } | Refusal> {
  // Only the deployment's staff may be told which platforms there are.
  return (scope === null && (await checkPlatformKnown(runtime, platform))) || narrowScope(scope, platform);
}

/** The same for a report or an export, which covers one platform or the whole deployment. */
export async function platformAsked(
  runtime: Runtime,
  scope: Scope,
  platform: string | undefined,
): Promise<{ platform: string | undefined } | Refusal> {
  const asked = await scopeAsked(runtime, scope, platform);
  if (isRefusal(asked)) return asked;
  const names = asked.scope ?? [];
  return names.length > 1 ? refuseField("platform", `must be one of ${names.join(", ")}`) : { platform: names[0] };
}
