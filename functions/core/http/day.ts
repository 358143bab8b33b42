import * as z from "zod";

export const day = z.iso
  .date("must be a day, as 2026-03-29")
  .refine((text) => text >= "1970" && text < "9999", "must be from 1970 to 9998");
