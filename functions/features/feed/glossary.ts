import type { RouteConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import { feedItem } from "../../../domain/feed/items.ts";
import type { Glossary } from "../../core/http/route.ts";

const text = (description: string): z.ZodString => z.string().meta({ description });

const delivery: RouteConfig = {
  method: "post",
  path: "feedItem",
  operationId: "onFeedItem",
  tags: ["webhook"],
  "x-topic": "The feed and webhooks",
  summary: "Receive one item of the feed",
  description:
    "Sent to each `url` under `webhooks` in the config, signed after Standard Webhooks. An item comes at least once, " +
    "so keep the ids that you have seen. One player's items come in order.",
  security: [{ webhookSignature: [] }],
  request: {
    headers: z.object({
      "webhook-id": text("The item's `id`"),
      "webhook-timestamp": text("The time of this attempt, in seconds since 1970"),
      "webhook-signature": text(
        "`v1,` and the signature. For a day after a rotation the former secret signs too, with a space between",
      ),
    }),
    body: { required: true, content: { "application/json": { schema: feedItem } } },
  },
  responses: {
    "2XX": { description: "You have taken the item. Answer within 15 seconds. The body is not read" },
    "410": { description: "The endpoint is disabled. Its items wait until staff resume it" },
    "4XX": { description: "As any answer but a 2xx: the item is sent again, and its player's later items wait for it" },
    default: {
      description: "The item is sent again, at intervals that double from about 1 second to 5 minutes",
      headers: { "Retry-After": { description: "Asks for a longer wait, of up to a day", schema: { type: "string" } } },
    },
  },
};

export const glossary: Glossary = {
  parameters: {
    "/webhooks/{name}": "The endpoint's name under `webhooks` in the config. A platform's is as `acme:crm`",
    "query after": "The `after` of the page before. Without it, the feed starts at its beginning",
  },
  callbacks: [delivery],
};
