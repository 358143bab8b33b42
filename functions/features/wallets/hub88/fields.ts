import * as z from "zod";
import type { InboundCall } from "../protocol.ts";

export const id = z.union([z.string(), z.int()]).transform(String);
/** Platforms leave a field out, or send it as null or empty. */
export const maybe = <Text extends z.ZodType<string>>(text: Text) =>
  z
    .union([z.literal(""), z.null(), text])
    .optional()
    .transform((value) => value || undefined);

/** These bodies are the platform's, so a field that is not named here is ignored. */
export const signed = z.object({ operator_id: id });

export const call = <Body extends z.ZodType>(definition: InboundCall<Body>): InboundCall => definition;
