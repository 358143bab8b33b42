import { isRefusal, type Refusal, refuseField } from "../../../domain/refusal.ts";
import { type Route, route, underTopic } from "../../core/http/route.ts";
import { NO_SUCH_PLATFORM } from "../../core/http/scope.ts";
import { platformsOf } from "../../core/settings.ts";
import {
  byPlatform,
  checkSignsWithKeys,
  type InboundCall,
  PROTOCOLS,
  type Protocol,
  publicKeysAnswer,
  publicKeysOf,
  sharedSecretsOf,
  wrongFieldIn,
} from "../wallets/index.ts";
import { gamePageRoute } from "./game-page.ts";
import { supplierFor } from "./launch.ts";

function inOwnWords({ fieldNames }: Protocol, refusal: Refusal): Refusal {
  const error = wrongFieldIn(refusal);
  const name = error && fieldNames[error.path];
  return name ? refuseField(name, error.message) : refusal;
}

function inbound(protocolName: string, protocol: Protocol, { path, handle, ...call }: InboundCall): Route {
  const { signature, errors } = protocol;
  return route({
    ...call,
    method: "POST",
    path: `/v1/platforms/{name}${path}`,
    access: "platform",
    signed: { protocol: protocolName, ...signature },
    ...(errors && { errors }),
    params: byPlatform,
    async authenticate({ params: { name = "" }, headers, bytes }, runtime) {
      const platform = platformsOf(runtime).get(name);
      if (platform?.protocol !== protocolName) return NO_SUCH_PLATFORM;
      return protocol.authenticate(platform, await sharedSecretsOf(runtime, name), headers[signature.header], bytes);
    },
    async handle(request, runtime) {
      const answer = await handle(request.body, supplierFor(runtime, request.params.name));
      return isRefusal(answer) ? inOwnWords(protocol, answer) : answer;
    },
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
    handle: async ({ params: { name } }, runtime) => checkSignsWithKeys(runtime, name) ?? publicKeysOf(runtime, name),
  }),
  gamePageRoute,
  ...Object.entries(PROTOCOLS).flatMap(([name, protocol]) =>
    protocol.calls.map((call) => inbound(name, protocol, call)),
  ),
]);
