import { createPublicKey, type KeyObject, sign } from "node:crypto";
import { asText } from "../../../domain/books/totals.ts";
import { type Currency, STANDARD_DECIMALS } from "../../../domain/money.ts";
import { isoTime } from "../../../domain/round.ts";
import { signingKey } from "../../core/keys/keyring.ts";
import { MANIFEST_TYPE, SIGNATURE_ALGORITHM } from "../../core/manifest-format.ts";
import type { ExportJob } from "./records.ts";

const manifestKey = (secret: string): KeyObject => signingKey(secret, "manifest");

const pemOf = (key: KeyObject): string => key.export({ type: "spki", format: "pem" }).toString();
export const publicKeyOf = (secret: string): string => pemOf(createPublicKey(manifestKey(secret)));

function byCurrency(sums: ExportJob["totals"]): Record<string, Record<string, number>> {
  const totals: Record<string, Record<string, number>> = {};
  for (const name of Object.keys(sums).sort()) {
    const [currency = "", figure = ""] = name.split("/");
    totals[currency] = { ...totals[currency], [figure]: sums[name] ?? 0 };
  }
  return totals;
}

export function signManifest(
  job: ExportJob & { checkpoint?: string | null },
  operator: string,
  at: number,
  secret: string,
): object {
  const { id, kind, format, from, to, timeZone, span, final, currency, playerId, rows, files } = job;
  const signed = {
    type: MANIFEST_TYPE,
    version: 1,
    id,
    operator,
    kind,
    format,
    from,
    to,
    timeZone,
    firstMoment: isoTime(span.from),
    lastMoment: isoTime(span.to),
    final,
    note: final ? null : "The period reaches into a day that is not final. A later export of it may hold more.",
    currency,
    playerId,
    platform: job.platform ?? null,
    ...unitsOf(job),
    ...(kind === "significant-events" && { thresholds: job.thresholds }),
    // A player is sent this manifest, and is not told who on the staff dealt with them.
    requestedBy: kind === "player-data" ? "staff" : job.requestedBy,
    createdAt: isoTime(at),
    rows,
    totals: byCurrency(job.totals),
    files,
    checkpoint: job.checkpoint ?? null,
    algorithm: SIGNATURE_ALGORITHM,
    publicKey: publicKeyOf(secret),
  };
  return { ...signed, signature: sign(null, Buffer.from(asText(signed)), manifestKey(secret)).toString("base64") };
}

const oneIn = (decimals: number): string => `${10 ** decimals} is ${(1).toFixed(decimals)}`;

/** What a manifest says of its amounts: in words, and as the decimals of each currency that it can hold. */
function unitsOf({ decimals = {} }: ExportJob): { units: string; decimals: Record<Currency, number> } {
  const [first = STANDARD_DECIMALS, ...others] = new Set(Object.values(decimals));
  const each = Object.entries(decimals).map(([currency, places]) => `${oneIn(places)} ${currency}`);
  return { units: `minor units: ${others.length === 0 ? oneIn(first) : each.join(", ")}`, decimals };
}
