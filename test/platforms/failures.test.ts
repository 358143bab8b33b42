import { DeleteCommand } from "@aws-sdk/lib-dynamodb";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { isDue } from "../../domain/account/delivery.ts";
import { revised } from "../../functions/features/wallets/deliver.ts";
import { holdPending, workOutbox } from "../../functions/features/wallets/worker.ts";
import { intercept } from "../books/reading.ts";
import { caller, key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { onNextWrite, scan } from "../support/tables.ts";
import { loseAnswer, startCasino } from "./casino.ts";

let casino;
let player;
beforeAll(async () => {
  casino = await startCasino({ config: { sessionSeconds: 30 * 86_400 } });
});
afterAll(() => casino.stop());
beforeEach(async () => {
  player = await casino.launch();
  casino.logs.length = 0;
});
afterEach(async () => {
  for (const status of ["pending", "stuck"])
    for (const { id } of await casino.waiting(status)) await act(id, "resolve");
});

const DEAL = [`${MACHINE}/deal`, { coins: 5, coinValue: 100 }];
const kinds = () => player.transactions().map(({ kind }) => kind);
const act = (id, action, who = casino.staff) =>
  who.tryPost(`/admin/platforms/acme/transactions/${id}/${action}`, { reason: "Agreed by phone" });
const draw = async () => player.post(`${atRound((await player.post(...DEAL)).round)}/draw`, { positions: [] });

describe("a bet that is answered", () => {
  it.each([
    ["NOT_ENOUGH_MONEY", "422 insufficient-funds", false],
    ["LIMIT_REACHED", "422 limit-reached", false],
    ["TOKEN_EXPIRED", "401 token-expired", true],
    ["INVALID_TOKEN", "401 token-expired", true],
    ["USER_DISABLED", "403 forbidden", true],
    ["INVALID_PARTNER", "403 forbidden", true],
    ["INVALID_GAME", "403 forbidden", true],
    ["WRONG_CURRENCY", "403 forbidden", true],
    ["INVALID_SIGNATURE", "503 try-again", true],
    ["WRONG_SYNTAX", "503 try-again", true],
    ["WRONG_TYPES", "503 try-again", true],
  ])("%s gives %s and no cards, and the same answer ends its rollback", async (status, expected, rolledBack) => {
    casino.wallet.next("bet", `RS_ERROR_${status}`);
    if (rolledBack) casino.wallet.next("rollback", `RS_ERROR_${status}`);
    expect(verdict(await player.tryPost(...DEAL))).toBe(expected);
    expect(await casino.work()).toMatchObject({ tried: Number(rolledBack) });
    expect([kinds(), await casino.work(), (await player.get(MACHINE)).round]).toEqual([
      rolledBack ? ["bet", "rollback"] : ["bet"],
      { pending: 0, stuck: 0, tried: 0 },
      null,
    ]);
    expect(casino.alarms().includes("PlatformRejectsUs")).toBe(expected === "503 try-again");
  });

  it("as a duplicate is stuck, is never rolled back, and can only be resolved", async () => {
    casino.wallet.next("bet", "RS_ERROR_DUPLICATE_TRANSACTION");
    expect(verdict(await player.tryPost(...DEAL))).toBe("503 try-again");
    await casino.work(3600);
    const [stuck] = await casino.waiting("stuck");
    expect(stuck).toMatchObject({
      id: player.transactions()[0].transaction_uuid,
      type: "bet",
      playerId: player.playerId,
      amount: 500,
      currency: "EUR",
      attempts: 1,
      lastAnswer: "RS_ERROR_DUPLICATE_TRANSACTION",
    });
    expect([kinds(), verdict(await act(stuck.id, "retry"))]).toEqual([["bet"], "409 wrong-phase"]);
    expect(casino.alarms()).toContain("PlatformTransactionStuck");
  });

  const withBooking =
    (answer) =>
    ({ book, response, body }) => {
      book();
      answer(response, body);
    };
  it.each([
    ["not at all", loseAnswer],
    ["with a 500", withBooking((response) => response.writeHead(500).end('{"status":"RS_OK"}'))],
    ["with a redirect", withBooking((response) => response.writeHead(307, { location: "/wallet/user/balance" }).end())],
    ["with a page that echoes the token", withBooking((response, { token }) => response.end(`<h1>${token}`))],
    ["for another request", withBooking((response) => response.end('{"status":"RS_OK","request_uuid":"old"}'))],
    ["with a status that we do not know", withBooking((response) => response.end('{"status":"RS_NEW"}'))],
    ["at endless length", withBooking((response) => response.end(`{"status":"RS_OK"}${" ".repeat(70_000)}`))],
  ])("%s is rolled back, and the same key makes a new one at once", async (_, answer) => {
    const headers = key();
    casino.wallet.next("bet", answer);
    expect(verdict(await player.tryPost(...DEAL, headers))).toBe("503 try-again");
    expect(JSON.stringify(await casino.waiting("pending"))).not.toContain(player.secret);
    await player.post(...DEAL, headers);
    await casino.work();
    const [lost, second, rollback] = player.calls();
    expect([kinds(), player.gain()]).toEqual([["bet", "bet", "rollback"], -500]);
    expect(second.transaction_uuid).not.toBe(lost.transaction_uuid);
    expect(rollback.reference_transaction_uuid).toBe(lost.transaction_uuid);
  });

  it("only after the worker has given it up deals no cards", async () => {
    casino.wallet.next("bet", async ({ book, reply }) => {
      book();
      await casino.work(9);
      reply("RS_OK");
    });
    expect(verdict(await player.tryPost(...DEAL))).toBe("503 try-again");
    expect([kinds(), player.gain(), (await player.get(MACHINE)).round]).toEqual([["bet", "rollback"], 0, null]);
  });
});

it("gives up on a silent wallet after its timeout, while another platform's players go on", async () => {
  const impatient = await casino.another({
    ...casino.settings,
    platforms: { ...casino.settings.platforms, acme: { ...casino.wallet.settings, timeoutSeconds: 0.3 } },
  });
  const bystander = await casino.launch({ platform: "other" });
  const order = [];
  const served = new Promise((resolve) =>
    casino.wallet.next("bet", async () => resolve(order.push(verdict(await bystander.tryPost(...DEAL))))),
  );
  // The timeout only starts to run once the bystander has an answer, so that no slow machine lets it end first.
  const timeouts = vi.spyOn(AbortSignal, "timeout").mockImplementationOnce((ms) => {
    const late = new AbortController();
    served.then(() => setTimeout(() => late.abort(new DOMException("Timed out", "TimeoutError")), ms));
    return late.signal;
  });
  onTestFinished(() => timeouts.mockRestore());
  order.push(verdict(await caller(impatient.url, player.token).tryPost(...DEAL)));
  expect([timeouts.mock.calls[0], order]).toEqual([[300], ["200", "503 try-again"]]);
  expect(await casino.waiting("pending")).toMatchObject([{ type: "rollback" }]);
});

it("rolls back a confirmed bet whose request died before its round was written", async () => {
  const { send } = casino.db.client;
  casino.wallet.next("bet", ({ reply }) => {
    casino.db.client.send = () => Promise.reject(new Error("The process died"));
    reply();
  });
  expect(verdict(await player.tryPost(...DEAL))).toBe("503 try-again");
  casino.db.client.send = send;
  expect([await casino.waiting("pending"), player.gain()]).toMatchObject([[{ type: "bet" }], -500]);
  await casino.work(9);
  expect([kinds(), player.gain(), await casino.waiting("pending")]).toEqual([["bet", "rollback"], 0, []]);
});

it("keeps a bet whose round was written, though the database's answer was lost", async () => {
  casino.wallet.next("bet", ({ reply }) => {
    onNextWrite(casino.db, (send) => send().then(() => Promise.reject(new Error("Lost"))));
    reply();
  });
  await player.post(...DEAL);
  await casino.work(60);
  expect(kinds()).toEqual(["bet"]);
});

it("a bet that was given up does not hold up a read of the wallet", async () => {
  casino.wallet.next("bet", loseAnswer);
  await player.tryPost(...DEAL);
  await player.get("/wallet");
  expect(kinds()).toEqual(["bet"]);
});

describe("a rollback that has overtaken its bet", () => {
  const secondsOfCalls = async (steps) => {
    const times = [];
    for (const [start, seconds] of steps.entries()) if ((await casino.work(seconds)).tried > 0) times.push(start);
    return times;
  };

  it("is asked again for a minute, and then after ten minutes, an hour and a day", async () => {
    casino.wallet.next("bet", "RS_ERROR_UNKNOWN");
    await player.tryPost(...DEAL);
    expect(await secondsOfCalls([0, 0.9, 0.1, 58])).toEqual([0, 2, 3]);
    expect(await casino.waiting("pending")).toHaveLength(1);
    await casino.work(1);
    expect(await casino.waiting("pending")).toEqual([]);
    expect(await secondsOfCalls([599, 1, 3599, 1, 86_399, 1, 10 * 86_400])).toEqual([1, 3, 5]);
  });

  it("is not kept pending for a year by a clock that was wrong when it was first missed", async () => {
    casino.wallet.next("bet", "RS_ERROR_UNKNOWN");
    casino.wallet.next("rollback", "RS_ERROR_TRANSACTION_DOES_NOT_EXIST", "RS_ERROR_UNKNOWN");
    await player.tryPost(...DEAL);
    await secondsOfCalls([365 * 86_400, -365 * 86_400, 2, 60]);
    expect([kinds().length, await casino.waiting("pending")]).toEqual([5, []]);
  });

  it("stays due if a wrong clock dated it, and a worker that has changed it stops before sending", () => {
    const [now, ahead] = [casino.clock.now, casino.clock.now + 365 * 86_400_000];
    const dated = { nextAt: ahead, updatedAt: ahead, revision: 0 };
    expect(isDue(revised(dated, { closedRound: true }, now), now)).toBe(true);
  });

  it("undoes a bet that the casino books late", async () => {
    let late;
    casino.wallet.next("bet", ({ book, response }) => {
      late = book;
      response.destroy();
    });
    await player.tryPost(...DEAL);
    await secondsOfCalls([0, 60, 600]);
    late();
    expect(player.gain()).toBe(-500);
    await casino.work(3600);
    expect(player.gain()).toBe(0);
  });
});

describe("a win", () => {
  it("is sent again unchanged but for its request's id, with a growing pause, and an old one rings an alarm", async () => {
    casino.wallet.next("win", loseAnswer, "RS_ERROR_UNKNOWN", "RS_ERROR_UNKNOWN", "RS_ERROR_UNKNOWN");
    const { round } = await draw();
    const tried = [];
    for (const seconds of [0.9, 0.1, 1.9, 0.1, 300, 8]) tried.push((await casino.work(seconds)).tried);
    expect([tried, player.gain()]).toEqual([[0, 1, 0, 1, 1, 1], round.paid - 500]);
    const wins = player.transactions().slice(1);
    expect(new Set(wins.map(({ raw, request_uuid }) => raw.replace(request_uuid, ""))).size).toBe(1);
    expect(new Set(wins.map(({ request_uuid }) => request_uuid)).size).toBe(5);
    expect(casino.alarms()).toEqual(["PlatformTransactionOld"]);
  });

  it("is sent though reading the outbox took longer than a pass may", async () => {
    casino.wallet.next("win", "RS_ERROR_UNKNOWN");
    await draw();
    casino.advance(1);
    let elapsed = 0;
    const slowly = (command, _input, send) => {
      if (command === "QueryCommand") elapsed = 11_000;
      return send();
    };
    onTestFinished(intercept(casino.db, slowly));
    await workOutbox({ ...casino.runtime, elapsed: () => elapsed }, "acme", 10_000);
    expect([elapsed, kinds(), await casino.waiting("pending")]).toEqual([11_000, ["bet", "win", "win"], []]);
  });

  it("does not wait a year because a wrong clock put it off", async () => {
    casino.wallet.next("win", "RS_ERROR_UNKNOWN", "RS_ERROR_UNKNOWN");
    await draw();
    await casino.work(365 * 86_400);
    await casino.work(-365 * 86_400);
    expect([kinds(), await casino.waiting("pending")]).toEqual([["bet", "win", "win", "win"], []]);
  });

  it.each(["TOKEN_EXPIRED", "TRANSACTION_DOES_NOT_EXIST", "NOT_ENOUGH_MONEY"])(
    "answered %s is stuck until an operator retries it",
    async (status) => {
      casino.wallet.next("win", `RS_ERROR_${status}`);
      const { round } = await draw();
      await casino.work(3600);
      const [{ id }] = await casino.waiting("stuck");
      expect([kinds(), verdict(await act(id, "retry", casino.staffWith(["cashier", "auditor"])))]).toEqual([
        ["bet", "win"],
        "403 forbidden",
      ]);
      expect((await act(id, "retry")).body.transaction).toMatchObject({ status: "confirmed", attempts: 2 });
      expect([player.gain(), verdict(await act(id, "retry")), verdict(await act("none", "retry"))]).toEqual([
        round.paid - 500,
        "409 wrong-phase",
        "404 not-found",
      ]);
    },
  );

  it("that was settled by hand is never sent, and its void waits for a person too", async () => {
    casino.wallet.next("win", "RS_ERROR_USER_DISABLED");
    const { round } = await draw();
    const [{ id }] = await casino.waiting("stuck");
    expect((await act(id, "resolve")).body.transaction.status).toBe("resolved");
    await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
    await casino.work(60);
    expect([kinds(), await casino.waiting("stuck")]).toMatchObject([
      ["bet", "win"],
      [{ type: "rollback", cause: "settled-by-hand" }],
    ]);
    const house = (await scan(casino.db, "events")).filter(
      ({ body }) => body.includes(id) && body.includes("platform-transaction-resolved"),
    );
    expect(house.map((item) => JSON.parse(item.private))).toMatchObject([
      { actorId: "staff-1", events: { 0: { reason: "Agreed by phone" } } },
    ]);
  });

  it("that is stuck has to be seen to before its rollback can be retried", async () => {
    casino.wallet.next("win", "RS_ERROR_USER_DISABLED");
    const { round } = await draw();
    await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
    const retried = await Promise.all((await casino.waiting("pending")).map(({ id }) => act(id, "retry")));
    expect(retried.map(verdict)).toEqual(["409 wrong-phase", "409 wrong-phase"]);
  });

  it("that the casino will not take back keeps its stake from being returned", async () => {
    const { round } = await draw();
    casino.wallet.next("rollback", "RS_ERROR_TRANSACTION_DOES_NOT_EXIST", "RS_ERROR_TRANSACTION_DOES_NOT_EXIST");
    await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
    await casino.work(61);
    expect([player.gain(), await casino.waiting("stuck")]).toMatchObject([
      round.paid - 500,
      [{ type: "rollback", cause: "after-unconfirmed" }],
    ]);
    await casino.work(600);
    await act((await casino.waiting("stuck"))[0].id, "retry");
    expect(player.gain()).toBe(0);
  });

  it("that is taken back, while the casino denies the bet that it confirmed, leaves the stake's return stuck", async () => {
    const { round } = await draw();
    const denied = "RS_ERROR_TRANSACTION_DOES_NOT_EXIST";
    casino.wallet.next("rollback", ({ reply }) => reply(), denied, denied);
    await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
    await casino.work(61);
    expect([player.gain(), await casino.waiting("stuck")]).toMatchObject([
      -500,
      [{ type: "rollback", amount: 500, lastAnswer: denied }],
    ]);
  });

  it("that the casino books while a person settles it is stuck, since it may have been paid twice", async () => {
    casino.wallet.next("win", "RS_ERROR_UNKNOWN", async ({ reply, body }) => {
      await act(body.transaction_uuid, "resolve");
      reply();
    });
    await draw();
    await casino.work(1);
    expect([casino.alarms(), await casino.waiting("stuck")]).toMatchObject([
      ["PlatformTransactionStuck"],
      [{ type: "win", cause: "also-settled-by-hand" }],
    ]);
  });

  it("waits for a person after a restore", async () => {
    casino.wallet.next("win", "RS_ERROR_UNKNOWN");
    await draw();
    await holdPending(casino.runtime);
    await casino.work(60);
    await player.get("/wallet");
    expect([kinds(), await casino.waiting("stuck")]).toMatchObject([
      ["bet", "win"],
      [{ type: "win", cause: "restore" }],
    ]);
  });
});

it("reconciles after all of that, and not once a waiting win is taken out of the outbox or loses its record", async () => {
  casino.wallet.next("win", "RS_ERROR_UNKNOWN");
  await draw();
  expect((await reconcile(casino.runtime)).differences).toEqual([]);
  const [{ id }] = await casino.waiting("pending");
  for (const [prefix, fault, ...others] of [
    ["outbox#acme", "is pending, and missing from the outbox"],
    ["transaction#", "has lost its record", `the outbox's copy of the win ${id} is not what its record holds`],
  ]) {
    const { pk, sk } = (await scan(casino.db, "state")).find(
      (item) => item.pk.startsWith(prefix) && (item.pk + item.sk).includes(id),
    );
    await casino.db.client.send(new DeleteCommand({ TableName: casino.db.tables.state, Key: { pk, sk } }));
    expect((await reconcile(casino.runtime)).differences).toEqual([
      ...others,
      expect.stringMatching(new RegExp(`^the win ${id} of .* ${fault}$`)),
    ]);
  }
});
