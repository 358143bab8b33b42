import type { Delivery } from "../../../domain/account/delivery.ts";

/** A lost round ends with a win of 0, which its void rolls back. A protocol without such wins translates both. */
export interface Transaction
  extends Pick<Delivery, "id" | "kind" | "roundId" | "amount" | "refersTo" | "closesRound" | "unused" | "freeRounds"> {
  /** The wallet may have had it before. */
  mayBeRepeat?: boolean;
}
