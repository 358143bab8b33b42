import { present } from "../../../domain/invariant.ts";
import { hub88 } from "./hub88/protocol.ts";
import type { Protocol } from "./protocol.ts";
import { softswiss } from "./softswiss/protocol.ts";

export const PROTOCOLS: Readonly<Record<string, Protocol>> = { hub88, softswiss };

export const protocolNamed = (name: string): Protocol => present(PROTOCOLS[name], `the protocol ${name}`);
