import * as z from "zod";
import { present } from "../../../domain/invariant.ts";
import { gamePagePolicy } from "../../core/http/page-headers.ts";
import { raw, route } from "../../core/http/route.ts";
import { NO_SUCH_PLATFORM } from "../../core/http/scope.ts";
import { platformsOf, settingsFor } from "../../core/settings.ts";
import { byPlatform } from "../wallets/index.ts";

/** Only a header can say who may frame a page, and the static site's headers are fixed when it is deployed. */
export const gamePageRoute = route({
  method: "GET",
  path: "/v1/platforms/{name}/play",
  summary: "The game page that this platform's launches open, which its own sites may frame",
  access: "public",
  params: byPlatform,
  answer: z.string(),
  media: "html",
  async handle({ params: { name } }, runtime) {
    if (!platformsOf(runtime).get(name)) return NO_SUCH_PLATFORM;
    const { socketUrl = "", gamePage } = runtime;
    const connectTo = URL.canParse(socketUrl) ? [new URL(socketUrl).origin] : [];
    return raw({
      body: await present(gamePage, "the game page")(),
      type: "text/html; charset=utf-8",
      headers: {
        "content-security-policy": gamePagePolicy(settingsFor(runtime, name), connectTo),
        "referrer-policy": "no-referrer",
      },
    });
  },
});
