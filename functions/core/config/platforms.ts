import * as z from "zod";
import { endpoint, shortName } from "./addresses.ts";
import { publicKeys } from "./public-keys.ts";

/** A call and the database's share must fit into a request's budget. */
const MAX_TIMEOUT_SECONDS = 10;

const platform = (protocols: readonly string[]) =>
  z.strictObject({
    protocol: z.enum(protocols),
    operatorId: z.union([z.string().trim().min(1), z.int()], "must be a string or a number").transform(String),
    walletUrl: endpoint,
    publicKey: publicKeys,
    timeoutSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(5),
  });

export const platformsConfig = (protocols: readonly string[]) => z.record(shortName, platform(protocols)).default({});
