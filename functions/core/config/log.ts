import * as z from "zod";
import { FEED_TYPES, nearestFeedType } from "../../../domain/feed/types.ts";
import { endpoint, shortName } from "./addresses.ts";

const itemType = z.string().refine((type) => FEED_TYPES.includes(type), {
  error: ({ input }) => `is not a type of the feed. The nearest is ${nearestFeedType(String(input))}`,
});

export const webhooksConfig = z.record(
  shortName,
  z.strictObject({ url: endpoint, types: z.array(itemType).min(1).optional() }),
);

export const logSettings = {
  publicLog: z.boolean().default(true).describe("Whether anyone may read the log, or only staff"),
  webhooks: webhooksConfig.default({}).describe("Where to send the feed, by name"),
};
