import { describe, expect, it } from "vitest";
import { unusualReturn } from "../functions/core/config/problems.ts";
import { parseConfig } from "../functions/setup.ts";

describe("the config", () => {
  it.each([
    [{ actionSeconds: 0 }, "actionSeconds"],
    [{ reportTimeZone: "Mars/Olympus" }, "reportTimeZone"],
    ...["BST", "IST", "PST", "SystemV/EST5", "+01:00", "Factory"].map((zone) => [{ reportTimeZone: zone }, "IANA"]),
    [{ payTable: "generous" }, "payTable"],
    [{ allowedOrigins: ["https://casino.example/play"] }, "allowedOrigins.0"],
    [{ abandonSecond: 5 }, "abandonSecond: no such setting"],
    [[], "the config"],
  ])("%j is refused by name", (input, name) => {
    expect(() => parseConfig(input)).toThrow(name);
  });

  it.each(["Asia/Kolkata", "Asia/Calcutta", "europe/malta", "CET", "Etc/GMT+5"])("takes the zone %s", (zone) => {
    expect(parseConfig({ reportTimeZone: zone }).reportTimeZone).toBe(zone);
  });

  it("refuses a pay table that returns over 100% or under 75%, unless that is allowed", () => {
    expect(() => parseConfig({ payTable: "full-pay-v1" })).toThrow(/100\.76%.*allowUnusualReturn/);
    expect(parseConfig({ payTable: "full-pay-v1", allowUnusualReturn: true }).payTable).toBe("full-pay-v1");
    expect([unusualReturn([0.75, 1]), unusualReturn([0.9, 0.7499])]).toEqual([undefined, 0.7499]);
  });
});
