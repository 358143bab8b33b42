import * as z from "zod";
import { PROTOCOLS, type ProtocolName } from "../../features/wallets/protocols.ts";
import { endpoint, shortName } from "./addresses.ts";
import { publicKeys } from "./public-keys.ts";

/** A call and the database's share must fit into a request's budget. */
const MAX_TIMEOUT_SECONDS = 10;

/** A space or an invisible character would be sent as part of the path. */
const walletUrl = z
  .string()
  .trim()
  .regex(/^[^\s\p{C}]*$/u, "must have no space or invisible character in it")
  .pipe(endpoint);

const platform = z.strictObject({
  protocol: z.enum(Object.keys(PROTOCOLS) as ProtocolName[]),
  operatorId: z.union([z.string().trim().min(1), z.int()], "must be a string or a number").transform(String),
  walletUrl,
  publicKey: publicKeys,
  timeoutSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(5),
});

export const platformsConfig = z.record(shortName, platform).default({});
