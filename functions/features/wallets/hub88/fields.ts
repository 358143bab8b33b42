import * as z from "zod";
import { id } from "../inbound.ts";

/** These bodies are the platform's, so a field that is not named here is ignored. */
export const signed = z.object({ operator_id: id });
