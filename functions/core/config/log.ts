import * as z from "zod";
import { FEED_TYPES, nearestFeedType } from "../../../domain/feed/types.ts";
import { KEY_TYPES, parseKey } from "../../../domain/log/checkpoint.ts";
import { WITNESS_KEY_FORM } from "../../../domain/log/cosignature.ts";
import { endpoint, shortName } from "./addresses.ts";

const itemType = z.string().refine((type) => FEED_TYPES.includes(type), {
  error: ({ input }) => `is not a type of the feed. The nearest is ${nearestFeedType(String(input))}`,
});

export const webhooksConfig = z.record(
  shortName,
  z.strictObject({ url: endpoint, types: z.array(itemType).min(1).optional() }),
);

/** It also stands in keys' names and in the archive's paths. */
const logOrigin = z
  .string()
  .trim()
  .max(200)
  .regex(/^\w[\w.:-]*(\/\w[\w.-]*)*$/, "must be like a URL without its scheme, such as games.example/log");

/** Every reader of a checkpoint must accept 16 signatures, and one of them is the log's own. */
const MAX_WITNESSES = 15;

const witness = z.strictObject({
  url: endpoint
    .refine((url) => !url.includes("?"), "must have no query, since /add-checkpoint is added to it")
    .transform((url) => url.replace(/\/+(add-checkpoint\/*)?$/, "")),
  key: z
    .string()
    .trim()
    .max(300)
    .refine((key) => parseKey(key, KEY_TYPES.witness), `must be ${WITNESS_KEY_FORM}`),
});
export type Witness = z.infer<typeof witness>;

export const logSettings = {
  publicLog: z.boolean().default(true).describe("Whether anyone may read the log, or only staff"),
  logOrigin: logOrigin.optional().describe("The log's name, used only when a log begins. By default it is random"),
  witnesses: z
    .array(witness)
    .max(MAX_WITNESSES)
    .refine((all) => new Set(all.map(({ key }) => key.slice(-44))).size === all.length, "has the same key twice")
    .optional()
    .describe("Servers that cosign the log, each with its `url` and `key`"),
  webhooks: webhooksConfig.default({}).describe("Where to send the feed, by name"),
};
