import * as z from "zod";
import { frameOrigin, link } from "./addresses.ts";

const colour = z.string().regex(/^#[0-9a-fA-F]{6}$/, "must be a colour, as #0b5d3b");

/** A name that pages and reports show. */
export const shownName = (longest: number): z.ZodString =>
  z
    .string()
    .min(1)
    .max(longest)
    .regex(/^\P{Cc}*$/u, "must be one line, with no control character");

/** What the game page is told, through `GET /v1/games`. */
export const pageSettings = {
  /** The sites that may show the game page in a frame, and exchange messages with it. */
  frameOrigins: z.array(frameOrigin).max(20).default([]),
  /** The longest between two reminders of the time played. Left out, the player chooses. */
  realityCheckMinutes: z.int().min(1).max(1440).optional(),
  showSessionTime: z.boolean().optional(),
  showNetResult: z.boolean().optional(),
  brand: z
    .strictObject({
      name: shownName(60),
      logo: link,
      colours: z.strictObject({ background: colour, felt: colour, accent: colour }).partial(),
      termsUrl: link,
      privacyUrl: link,
    })
    .partial()
    .default({}),
};
