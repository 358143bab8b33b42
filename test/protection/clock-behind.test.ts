import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { HEADS_UP } from "../support/rounds.ts";

const [HOUR, DAY] = [3600, 86_400];
let backend;
beforeAll(async () => {
  backend = await startBackend({ config: { sessionSeconds: 366 * DAY }, sockets: false });
});
afterAll(() => backend.stop());
// Past the doubt that an earlier test has left.
beforeEach(() => backend.advance(8 * DAY));

const reason = "A test";
const after = (seconds) => new Date(backend.clock.now + 1000 * seconds).toISOString();
const ante = async (player) => verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 }));
const exclude = async (playerId) =>
  (await backend.staff.post(`/admin/players/${playerId}/exclude`, { days: 1, reason })).exclusion.until;

it("counts an exclusion from the time that the account had reached, and lets that time run on", async () => {
  const player = await backend.player();
  const end = after(HOUR + DAY);
  backend.advance(-30 * DAY);
  await player.get("/protection");
  backend.advance(HOUR);
  expect((await player.post("/protection/exclude", { days: 1 })).protection.exclusion.until).toBe(end);
  backend.advance(30 * DAY + DAY - 1);
  expect(await ante(player)).toBe("422 excluded");
  backend.advance(1);
  expect(await ante(player)).toBe("200");
});

it("makes a loosening wait its real 24 hours", async () => {
  const player = await backend.player();
  const slot = { kind: "loss", period: "day" };
  await player.post("/protection/setLimit", { ...slot, amount: 0 });
  backend.advance(-2 * DAY);
  await player.post("/protection/setLimit", { ...slot, amount: null });
  backend.advance(2 * DAY + DAY - 1);
  expect(await ante(player)).toBe("422 limit-reached");
  backend.advance(1);
  expect(await ante(player)).toBe("200");
});

it("goes by the heartbeat for a player who has been away, or is new, before and after its next beat", async () => {
  const { playerId } = await backend.player();
  backend.advance(20 * DAY);
  await backend.jobs.heartbeat();
  const end = after(DAY);
  backend.advance(-10 * DAY);
  expect(await exclude(playerId)).toBe(end);
  backend.logs.length = 0;
  await backend.jobs.heartbeat();
  expect(await exclude("newcomer")).toBe(end);
  expect(backend.logs.map(({ alarm }) => alarm)).toContain("ClockWrong");
  backend.advance(10 * DAY);
});

it("believes a clock again that has run for a week since it fell", async () => {
  backend.advance(365 * DAY);
  await backend.jobs.heartbeat();
  backend.advance(-365 * DAY);
  await backend.jobs.heartbeat();
  backend.advance(7 * DAY);
  expect(await exclude("later")).toBe(after(DAY));
});
