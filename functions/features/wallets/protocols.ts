import { hub88 } from "./hub88/protocol.ts";
import type { Protocol } from "./protocol.ts";

export const PROTOCOLS = { hub88 } as const satisfies Record<string, Protocol>;
export type ProtocolName = keyof typeof PROTOCOLS;
