import type { LookupAddress } from "node:dns";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { BlockList, isIP, type LookupFunction } from "node:net";
import { Readable } from "node:stream";

export type Resolve = (host: string) => Promise<LookupAddress[]>;

/** The ranges that IANA's special-purpose registries do not route on the internet. */
const PRIVATE_RANGES = [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24"],
  ...["192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3", "::/96", "64:ff9b:1::/48", "fc00::/7", "fe80::/9", "ff00::/8"],
];

const family = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

const privateNetworks = new BlockList();
for (const range of PRIVATE_RANGES) {
  const [start = "", bits] = range.split("/");
  privateNetworks.addSubnet(start, Number(bits), family(start));
  // A NAT gateway takes this form to the IPv4 address within it.
  if (family(start) === "ipv4") privateNetworks.addSubnet(`64:ff9b::${start}`, 96 + Number(bits), "ipv6");
}

export class PrivateAddress extends Error {
  override name = "PrivateAddress";
}

const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "");

/** The addresses of a URL's host. Throws `PrivateAddress` if any of them is one. */
export async function publicAddresses(resolve: Resolve, url: URL): Promise<LookupAddress[]> {
  const host = hostOf(url);
  const found = isIP(host) ? [{ address: host, family: isIP(host) }] : await resolve(host);
  if (found.some(({ address }) => privateNetworks.check(address, family(address))))
    throw new PrivateAddress(`${host} is on a private network`);
  return found;
}

const WITHOUT_BODY = [204, 205, 304];

function responseOf(message: IncomingMessage): Response {
  const { statusCode: status = 0, headers } = message;
  const body = Readable.toWeb(message) as ReadableStream;
  const lines = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers: lines });
}

/** A `fetch` that posts text over https, to public addresses only. It follows no redirect. */
export async function fetchPublic(resolve: Resolve, url: URL, init: RequestInit = {}): Promise<Response> {
  // A socket looks a name up, but takes a literal address as it is.
  if (isIP(hostOf(url))) await publicAddresses(resolve, url);
  // It connects to the very addresses that were checked, so a name cannot change its answer in between.
  const lookup: LookupFunction = (_host, _options, done) => {
    publicAddresses(resolve, url).then(
      (addresses) => done(null, addresses),
      (error) => done(error, []),
    );
  };
  const { method, body, signal } = init;
  // Firewalls turn away a request without these, which `fetch` adds by itself.
  const headers = { accept: "*/*", "user-agent": "node", ...Object.fromEntries(new Headers(init.headers)) };
  const options = { method, headers, signal: signal ?? undefined, lookup, autoSelectFamily: true };
  const message = await new Promise<IncomingMessage>((answer, fail) => {
    request(url, options, answer)
      .on("error", (error) => fail(signal?.aborted ? signal.reason : error))
      .end(body);
  });
  return responseOf(message);
}
