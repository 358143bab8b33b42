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
  frameOrigins: z.array(frameOrigin).max(20).default([]).describe("Up to 20 sites that may frame the game page"),
  realityCheckMinutes: z
    .int()
    .min(1)
    .max(1440)
    .optional()
    .describe("The longest between reminders. Left out, the player chooses"),
  showSessionTime: z
    .boolean()
    .optional()
    .describe("Keeps the time played in view. Left out, on with `realityCheckMinutes`"),
  showNetResult: z.boolean().optional().describe("The same for the net result"),
  brand: z
    .strictObject({
      name: shownName(60),
      logo: link,
      colours: z.strictObject({ background: colour, felt: colour, accent: colour }).partial(),
      termsUrl: link,
      privacyUrl: link,
    })
    .partial()
    .default({})
    .describe("The game page's name, logo, colours and links"),
};
