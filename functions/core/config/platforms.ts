import * as z from "zod";
import { PROTOCOLS, type ProtocolName } from "../../features/wallets/protocols.ts";
import { endpoint, shortName } from "./addresses.ts";
import { publicKeys } from "./public-keys.ts";

/** A call and the database's share must fit into a request's budget. */
const MAX_TIMEOUT_SECONDS = 10;

const platform = z.strictObject({
  protocol: z.enum(Object.keys(PROTOCOLS) as ProtocolName[]),
  operatorId: z.union([z.string().trim().min(1), z.int()], "must be a string or a number").transform(String),
  walletUrl: endpoint,
  publicKey: publicKeys,
  timeoutSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(5),
});

export const platformsConfig = z.record(shortName, platform).default({});
