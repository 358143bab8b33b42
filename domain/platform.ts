import * as z from "zod";
import { eventSchema } from "./event-schema.ts";
import type { Aggregate } from "./stream.ts";

const reason = z.string();
/** The settings that differ, by their paths, with keys and addresses disguised. Null stands for one that is not given. */
const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

const event = eventSchema({
  "platform-configured": () => ({
    before: values.nullable(),
    after: values,
    private: z.strictObject({ reason, settings: z.string() }),
  }),
  "platform-suspended": () => ({ private: z.strictObject({ reason }) }),
  "platform-resumed": () => ({ private: z.strictObject({ reason }) }),
  "platform-secret-set": () => ({ private: z.strictObject({ reason, sealed: z.string() }) }),
});
export type PlatformEvent = z.infer<typeof event>;

/** What staff have made of a platform. One that the config names can be suspended and have a secret too. */
export interface PlatformState {
  /** As JSON. Null if they were never given through the API. */
  settings: string | null;
  /** How many times the settings have changed. */
  version: number;
  suspended: boolean;
  /** The secret that it shares with us and the one before, both encrypted. */
  secret: { sealed: string; previous: string | null; setAt: number } | null;
}

/** A stream's id is the platform's name. */
export const platformAggregate: Aggregate<PlatformState, PlatformEvent> = {
  kind: "platform",
  event,
  stateVersion: 1,
  initialState: { settings: null, version: 0, suspended: false, secret: null },
  evolve(state, event, { at }) {
    if (event.type === "platform-configured")
      return { ...state, settings: event.private.settings, version: state.version + 1 };
    if (event.type === "platform-secret-set")
      return { ...state, secret: { sealed: event.private.sealed, previous: state.secret?.sealed ?? null, setAt: at } };
    return { ...state, suspended: event.type === "platform-suspended" };
  },
};

export interface PlatformChange {
  type: PlatformEvent["type"];
  reason: string;
  before: z.infer<typeof values> | null;
  after: z.infer<typeof values> | null;
}

/** What staff may see of an event. */
export function platformChange(event: PlatformEvent): PlatformChange {
  const { type } = event;
  const { reason } = event.private;
  if (event.type === "platform-configured") return { type, reason, before: event.before, after: event.after };
  if (type === "platform-secret-set") return { type, reason, before: null, after: null };
  const suspended = type === "platform-suspended";
  return { type, reason, before: { suspended: !suspended }, after: { suspended } };
}
