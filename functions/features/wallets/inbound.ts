/* What the protocols share in reading a platform's requests. */
import * as z from "zod";
import type { Refusal } from "../../../domain/refusal.ts";
import type { Problem } from "../../core/http/problem.ts";
import type { InboundCall } from "./protocol.ts";

/** Checks a handler against its body. */
export const call = <Body extends z.ZodType>(definition: InboundCall<Body>): InboundCall => definition;

export const id = z.union([z.string(), z.int()]).transform(String);

/** The id that a platform goes by in its protocol, as its settings give it. */
export const idSetting = z.union([z.string().trim().min(1), z.int()], "must be a string or a number").transform(String);

/** Platforms leave a field out, or send it as null or empty. */
export const maybe = <Text extends z.ZodType<string>>(text: Text) =>
  z
    .union([z.literal(""), z.null(), text])
    .optional()
    .transform((value) => value || undefined);

export const wrongFieldIn = ({ facts }: Refusal) => (facts?.errors as Problem["errors"])?.[0];

/** An id in a body that has not been checked yet. */
export function readField(body: Buffer, name: string): string | undefined {
  try {
    return id.parse(JSON.parse(body.toString())[name]);
  } catch {
    return undefined;
  }
}
