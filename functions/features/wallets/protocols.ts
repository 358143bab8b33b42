import { present } from "../../../domain/invariant.ts";
import { hub88 } from "./hub88/protocol.ts";
import type { Protocol } from "./protocol.ts";

export const PROTOCOLS: Readonly<Record<string, Protocol>> = { hub88 };

export const protocolNamed = (name: string): Protocol => present(PROTOCOLS[name], `the protocol ${name}`);
