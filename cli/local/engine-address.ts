import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

export interface Address {
  host: string;
  port: number;
}

/**
 * The engine answers any origin and checks no signature, so it listens where no web page can send a request: on one of
 * the Fetch standard's "bad ports". These are the ones that Chromium refuses too, and that need no privilege. Those
 * that a desktop's own services may want come last.
 */
export const BLOCKED_PORTS: readonly number[] = [
  6665, 6666, 6667, 6668, 6669, 6697, 1719, 1720, 1723, 4045, 3659, 6566, 10080, 5061, 5060, 2049, 6000,
];

/** The ports are few, so an engine takes a loopback address of its own where it can. macOS has only 127.0.0.1. */
export const loopbackHosts = (): string[] => [
  `127.${randomInt(1, 255)}.${randomInt(256)}.${randomInt(1, 255)}`,
  "127.0.0.1",
];

async function isFree({ host, port }: Address): Promise<boolean> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  try {
    await once(server, "listening");
  } catch {
    return false;
  }
  await once(server.close(), "close");
  return true;
}

/** Each is free when it is given, though another program may take it a moment later. */
export async function* freeAddresses(hosts: readonly string[]): AsyncGenerator<Address> {
  for (const host of hosts) for (const port of BLOCKED_PORTS) if (await isFree({ host, port })) yield { host, port };
}
