import { refuse } from "../../../domain/refusal.ts";
import { type Route, route, underTopic } from "../../core/http/route.ts";
import { platformsOf } from "../../core/settings.ts";
import {
  byPlatform,
  type InboundCall,
  isPlatform,
  NO_SUCH_PLATFORM,
  PROTOCOLS,
  protocolNamed,
  publicKeysAnswer,
  publicKeysOf,
  sharedSecretsOf,
} from "../wallets/index.ts";
import { gamePageRoute } from "./game-page.ts";
import { supplierFor } from "./launch.ts";

const NOT_AUTHENTIC = refuse(
  "unauthenticated",
  "The signature does not fit the body's bytes and this platform's key, or the operator's id is another's.",
);

function inbound(protocol: string, header: string, { path, handle, ...call }: InboundCall): Route {
  return route({
    ...call,
    method: "POST",
    path: `/v1/platforms/{name}${path}`,
    access: "platform",
    signed: { protocol, header },
    params: byPlatform,
    async authenticate({ params: { name = "" }, headers, bytes }, runtime) {
      const platform = platformsOf(runtime).get(name);
      if (platform?.protocol !== protocol) return NO_SUCH_PLATFORM;
      const secrets = await sharedSecretsOf(runtime, name);
      return protocolNamed(platform.protocol).isAuthentic({ ...platform, secrets }, headers, bytes)
        ? null
        : NOT_AUTHENTIC;
    },
    handle: (request, runtime) => handle(request.body, supplierFor(runtime, request.params.name)),
  });
}

/** What a casino's platform calls. */
export const platformRoutes: readonly Route[] = underTopic("Casinos", [
  route({
    method: "GET",
    path: "/v1/platforms/{name}/public-key",
    summary: "Read the public key that verifies our calls to this platform",
    names: { answer: "PlatformKeys" },
    access: "public",
    params: byPlatform,
    answer: publicKeysAnswer,
    handle: async ({ params: { name } }, runtime) =>
      isPlatform(runtime, name) ? publicKeysOf(runtime, name) : NO_SUCH_PLATFORM,
  }),
  gamePageRoute,
  ...Object.entries(PROTOCOLS).flatMap(([name, { calls, signatureHeader }]) =>
    calls.map((call) => inbound(name, signatureHeader, call)),
  ),
]);
