export { freeRoundsFor } from "./for-casino.ts";
