import type { Integrity } from "../../core/checks/integrity.ts";
import { expireStrayFiles } from "./expiry.ts";

export const integrity: Integrity = {
  repairs: ({ runtime }) => ({ last: () => expireStrayFiles(runtime) }),
};
