import { afterEach, expect, it, vi } from "vitest";
import { dayOf, endOfDay, startOfDay } from "../../domain/calendar.ts";
import { periodOf } from "../../functions/core/http/period.ts";

afterEach(() => vi.unstubAllEnvs());

const iso = (at) => new Date(at).toISOString();

it.each(["UTC", "America/Los_Angeles", "Atlantic/Azores", "Australia/Lord_Howe"])(
  "a day has the same edges on a host in %s",
  (host) => {
    vi.stubEnv("TZ", host);
    for (const [zone, day, start] of [
      // Midnight comes twice.
      ["Atlantic/Azores", "2027-10-31", "2027-10-31T00:00:00.000Z"],
      ["America/Havana", "2027-11-07", "2027-11-07T04:00:00.000Z"],
      // Midnight is skipped.
      ["Atlantic/Azores", "2027-03-28", "2027-03-28T01:00:00.000Z"],
      ["America/Santiago", "2027-09-05", "2027-09-05T04:00:00.000Z"],
      ["Africa/Monrovia", "1971-06-01", "1971-06-01T00:44:30.000Z"],
    ]) {
      expect(iso(startOfDay(day, zone))).toBe(start);
      expect([-1, 0].map((ms) => dayOf(Date.parse(start) + ms, zone) === day)).toEqual([false, true]);
    }
    expect(dayOf(Date.parse("2027-10-31T00:30Z"), "Atlantic/Azores")).toBe("2027-10-31");
    expect(iso(endOfDay("2027-10-30", "Atlantic/Azores"))).toBe("2027-10-30T23:59:59.999Z");
  },
);

it("books that an earlier release kept under a name that is not IANA's keep their days", () => {
  expect(startOfDay("2027-06-01", "BST")).toBe(startOfDay("2027-06-01", "Asia/Dhaka"));
});

it.each([
  ["2026-12-25T13:44:47Z", "13:44:47.000", "13:44:47.999"],
  ["2026-12-25T14:44+01:00", "13:44:00.000", "13:44:59.999"],
  ["2026-12-25T13:44:47.341Z", "13:44:47.341", "13:44:47.341"],
])("the period from and to %s runs from %s to %s", (text, first, last) => {
  const { from, to } = periodOf({ from: text, to: text }, "UTC");
  expect([iso(from), iso(to)]).toEqual([`2026-12-25T${first}Z`, `2026-12-25T${last}Z`]);
});
