import type { JSX } from "preact";
import { spaced } from "./format.ts";

const TONES = {
  good: ["settled", "done", "ok", "verified", "on", "open", "offered", "approved", "delivering"],
  warn: ["money owed", "betting", "playing", "pending", "queued", "running", "behind", "never seen", "none-approved"],
  bad: [
    ...["overpaying", "underpaying", "voided", "failed", "verification failed", "off", "disabled"],
    ...["stuck", "failing", "unapproved", "excluded", "suspended"],
  ],
};

export function Status({ of }: { of: string }): JSX.Element {
  const [tone = "muted"] = Object.entries(TONES).find(([, names]) => names.includes(of)) ?? [];
  return <span class={`badge ${tone}`}>{spaced(of)}</span>;
}
