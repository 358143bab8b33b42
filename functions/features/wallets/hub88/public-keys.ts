import { createPublicKey } from "node:crypto";
import * as z from "zod";

const MOST_KEYS = 5;
const PEM = /-----BEGIN ((?:RSA )?PUBLIC KEY)-----(.*?)-----END \1-----/s;
/** What a line break becomes on its way through a form, a shell or a second round of JSON. */
const LINE_BREAKS = /\s|\\+[nr]/g;

const hasSeveral = (text: string): boolean => text.split("-----BEGIN").length > 2;

/** The key in PEM's usual layout, or undefined if the text holds no RSA public key. */
function rsaKeyIn(text: string): string | undefined {
  const [, label, body] = PEM.exec(text) ?? [];
  if (body === undefined) return undefined;
  try {
    const der = Buffer.from(body.replace(LINE_BREAKS, ""), "base64");
    const key = createPublicKey({ key: der, format: "der", type: label === "PUBLIC KEY" ? "spki" : "pkcs1" });
    return key.asymmetricKeyType === "rsa" ? key.export({ type: "spki", format: "pem" }).toString() : undefined;
  } catch {
    return undefined;
  }
}

function problemWith(text: string): string {
  if (text.includes("PRIVATE KEY"))
    return "holds a private key, which the platform must keep to itself. Give its public key";
  if (hasSeveral(text)) return 'holds more than one PEM. Give several keys as a list, ["-----BEGIN…", "-----BEGIN…"]';
  return "must be the platform's RSA public key, in PEM";
}

/** One PEM or a list, so that a platform can change its key with an overlap. The result is always a list. */
export const publicKeys = z
  .union([z.string(), z.array(z.string()).min(1).max(MOST_KEYS)], `must be a PEM, or a list of 1 to ${MOST_KEYS}`)
  .transform((given, context) =>
    [given].flat().map((text, index) => {
      const key = hasSeveral(text) ? undefined : rsaKeyIn(text);
      if (key === undefined)
        context.addIssue({ code: "custom", message: problemWith(text), path: Array.isArray(given) ? [index] : [] });
      return key ?? z.NEVER;
    }),
  );
