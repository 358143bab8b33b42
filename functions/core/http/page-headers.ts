function policy(connectTo: readonly string[], imagesFrom: readonly string[], framedBy: readonly string[]): string {
  return [
    "default-src 'self'",
    ["connect-src 'self'", ...connectTo].join(" "),
    ["img-src 'self' data:", ...imagesFrom].join(" "),
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${framedBy.join(" ") || "'none'"}`,
  ].join("; ");
}

/** For the back office, which nobody may frame. `connectTo` names the API and the issuer, if they are elsewhere. */
export const contentSecurityPolicy = (connectTo: readonly string[] = []): string => policy(connectTo, [], []);

export interface GamePageSettings {
  frameOrigins: readonly string[];
  brand: { logo?: string | undefined };
}

/** For the game page alone. `connectTo` names the API and its WebSocket, if they are elsewhere. */
export const gamePagePolicy = ({ frameOrigins, brand }: GamePageSettings, connectTo: readonly string[] = []): string =>
  policy(connectTo, brand.logo ? [new URL(brand.logo).origin] : [], frameOrigins);

/** What a page on an allowed origin may send to the API, and read of its answers. */
export const CORS_HEADERS = {
  allowed: ["authorization", "content-type", "idempotency-key", "if-none-match"],
  exposed: ["etag", "retry-after", "x-request-id", "x-server-time"],
} as const;
