import * as z from "zod";
import { DECK } from "./card.ts";

export const cardSchema = z.enum(DECK);
