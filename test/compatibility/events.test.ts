import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { aggregatesOf } from "../../domain/audit/aggregates.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { splitStreamName } from "../../domain/stream.ts";
import { unpack } from "../../functions/store/packing.ts";
import { recordScenes } from "./record.ts";
import { savedPath, savedReleases } from "./release.ts";

/** Each as `"account booked"`: the kind of stream, then the event's type. */
const OWN_EVENTS = aggregatesOf(BUILT_IN_GAMES).flatMap(({ kind, event }) =>
  [...event._zod.propValues.type].map((type) => `${kind} ${type}`),
);
/** Any stream can hold it, so one is enough. */
const CORRECTION = "clock-corrected";
const inCode = [...OWN_EVENTS, CORRECTION];

function inLog(log) {
  const items = log.trim().split("\n");
  return items.flatMap((line) => {
    const { stream, body } = JSON.parse(line);
    const { kind } = splitStreamName(stream.S);
    return JSON.parse(unpack(body.S ?? Buffer.from(body.B, "base64"))).events.map(({ type }) =>
      type === CORRECTION ? type : `${kind} ${type}`,
    );
  });
}

const released = savedReleases().flatMap((release) => inLog(readFileSync(savedPath(release, "events.jsonl"), "utf8")));
const missingFrom = (events, wanted) => [...new Set(wanted)].filter((event) => !events.includes(event));

it("still knows every kind of event that a release has written", () => {
  expect(missingFrom(inCode, released)).toEqual([]);
});

it("has every kind of event in a release's log, or in the scenes that will make the next one", async () => {
  const unreleased = inLog((await recordScenes())["events.jsonl"]);
  expect(missingFrom([...released, ...unreleased], inCode), "Add a scene to scenes.ts").toEqual([]);
  expect(missingFrom(inCode, unreleased), "List the stream in aggregatesOf($G)").toEqual([]);
});
