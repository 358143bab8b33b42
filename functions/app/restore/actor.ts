import { RESTORER_ID } from "../../../domain/audit/mend.ts";
import type { Actor } from "../../../domain/stream.ts";

/** Whom the record names for all that is done after a restore. */
export const RESTORER: Actor = { kind: "staff", id: RESTORER_ID };
