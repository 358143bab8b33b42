import * as z from "zod";

/** What the catalogue shows of a bet's figures. */
export const headlineFigures = z.object({ return: z.number(), variance: z.number() });
