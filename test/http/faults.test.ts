import { TransactionCanceledException } from "@aws-sdk/client-dynamodb";
import { GetCommand, PutCommand, QueryCommand, TransactWriteCommand, UpdateCommand } from "@aws-sdk/lib-dynamodb";
import { mockClient } from "aws-sdk-client-mock";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { key, verdict } from "../support/callers.ts";
import { atRound, dealDeucesWild, dealHoldem, MACHINE } from "../support/rounds.ts";
import { onNextWrite, scan } from "../support/tables.ts";

let backend;
/** Another server on the same tables, which no fault touches. */
let healthy;
let mock;
beforeAll(async () => {
  backend = await startBackend({ overrides: { sleep: async () => {} } });
  healthy = await backend.another();
});
afterEach(() => mock?.restore());
afterAll(() => backend.stop());

const timeout = () => Object.assign(new Error("socket timed out"), { name: "TimeoutError" });
const cancelled = (Code) =>
  new TransactionCanceledException({ message: Code, $metadata: {}, CancellationReasons: [{ Code: "None" }, { Code }] });
const insert = (player, headers = {}) => player.tryPost(`${MACHINE}/insertCoins`, { amount: 1000 }, headers);
const real = (Command) => (input) => healthy.db.client.send(new Command(input));

/** Mocks the client, and passes on to the engine all that the test does not take over. */
function failing() {
  mock = mockClient(backend.db.client);
  for (const Command of [GetCommand, QueryCommand, TransactWriteCommand]) mock.on(Command).callsFake(real(Command));
  return mock;
}

describe("a write that commits and then loses its reply", () => {
  it("is charged once and answered as a success, without a key and with another command in between", async () => {
    const player = await backend.player();
    const twin = await healthy.player({ playerId: player.playerId, balance: 0 });
    onNextWrite(backend.db, async (send) => {
      await send();
      await twin.post(`${MACHINE}/insertCoins`, { amount: 7 });
      throw timeout();
    });
    const answer = await insert(player);
    expect([verdict(answer), answer.body.wallet.meter]).toEqual(["200", 1000]);
    expect(await player.funds()).toEqual({ balance: 98_993, meter: 1007, inPlay: 0 });
  });

  it("is a success when the SDK's own retry fails the condition", async () => {
    const player = await backend.player();
    const round = await dealDeucesWild(player);
    onNextWrite(backend.db, (send) => send().then(send));
    const { body } = await player.tryPost(`${atRound(round)}/draw`);
    expect(await player.funds()).toEqual({ balance: 99_500, meter: body.round.paid, inPlay: 0 });
  });

  it("is not mistaken for the rival that took its version", async () => {
    const player = await backend.player();
    const twin = await healthy.player({ playerId: player.playerId, balance: 0 });
    onNextWrite(backend.db, async () => {
      await twin.post(`${MACHINE}/insertCoins`, { amount: 1000 });
      throw timeout();
    });
    expect((await insert(player)).body.wallet.meter).toBe(2000);
  });

  it("is answered 503 when that cannot be told, and the same key then gets the success", async () => {
    const player = await backend.player();
    const retry = key();
    failing()
      .on(TransactWriteCommand)
      .callsFake(async (input) => {
        mock.on(GetCommand).rejects(timeout());
        await real(TransactWriteCommand)(input);
        throw timeout();
      });
    const lost = await insert(player, retry);
    expect([verdict(lost), lost.headers.get("retry-after")]).toEqual(["503 try-again", "1"]);
    mock.restore();
    expect(verdict(await insert(player, retry))).toBe("200");
    expect((await player.funds()).meter).toBe(1000);
  });
});

describe.each(["TransactionConflict", "ThrottlingError"])("a transaction cancelled by %s", (code) => {
  it("is sent again", async () => {
    const player = await backend.player();
    failing()
      .on(TransactWriteCommand)
      .rejectsOnce(cancelled(code))
      .rejectsOnce(cancelled(code))
      .callsFake(real(TransactWriteCommand));
    expect((await insert(player)).body.wallet.meter).toBe(1000);
    expect(mock.commandCalls(TransactWriteCommand)).toHaveLength(3);
  });

  it("is given up within a bound, as a 503 that changed nothing", async () => {
    const player = await backend.player();
    failing().on(TransactWriteCommand).rejects(cancelled(code));
    expect(verdict(await insert(player))).toBe("503 try-again");
    expect(mock.commandCalls(TransactWriteCommand)).toHaveLength(6);
    expect((await player.funds()).meter).toBe(0);
  });
});

describe("reads", () => {
  it("that fail give a 503", async () => {
    const player = await backend.player();
    failing().on(QueryCommand).rejects(timeout());
    expect([verdict(await insert(player)), verdict(await player.tryGet("/wallet"))]).toEqual(
      Array(2).fill("503 try-again"),
    );
  });

  it("that straddle another command cause neither a refusal nor an error", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    const account = { TableName: backend.db.tables.events, Key: { stream: `account#${player.playerId}`, version: 2 } };
    const { Item: beforeTheFlopBet } = await real(GetCommand)(account);
    await player.post(`${atRound(round)}/bet`, { street: "flop" });
    await player.post(`${atRound(round)}/check`, { street: "turn" });
    let torn = false;
    failing()
      .on(QueryCommand)
      .callsFake((input) => {
        if (torn || input.ExpressionAttributeValues[":stream"] !== account.Key.stream) return real(QueryCommand)(input);
        torn = true;
        return { Items: [beforeTheFlopBet] };
      });
    const { round: settled, wallet } = await player.post(`${atRound(round)}/check`, { street: "river" });
    expect([torn, wallet.balance, wallet.inPlay]).toEqual([true, 97_000 + settled.seats[0].paid, 0]);
  });

  it("follow short pages to the end", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    failing()
      .on(QueryCommand)
      .callsFake((input) => real(QueryCommand)({ ...input, Limit: 1 }));
    expect((await player.get(`/rounds/${round.id}`)).round).toEqual(round);
  });
});

describe("a stored record", () => {
  const headOf = async (player) =>
    (await scan(backend.db, "events")).findLast(({ stream }) => stream === `account#${player.playerId}`);

  it("whose cached state is of an older version is folded again from its events", async () => {
    const player = await backend.player();
    await insert(player);
    const { stream, version } = await headOf(player);
    await real(UpdateCommand)({
      TableName: backend.db.tables.events,
      Key: { stream, version },
      UpdateExpression: "SET #state = :old",
      ExpressionAttributeNames: { "#state": "state" },
      ExpressionAttributeValues: { ":old": JSON.stringify([0, { cents: 5 }]) },
    });
    expect((await insert(player)).body.wallet).toMatchObject({ balance: 98_000, meter: 2000 });
  });

  it("with an unknown event stops the command, and says why", async () => {
    const player = await backend.player();
    const head = await headOf(player);
    const body = JSON.stringify({ ...JSON.parse(head.body), events: [{ type: "jackpot-won" }] });
    await real(PutCommand)({ TableName: backend.db.tables.events, Item: { ...head, version: 2, body } });
    const answer = await insert(player);
    expect([verdict(answer), answer.body.detail]).toEqual([
      "500 internal-error",
      expect.stringContaining("cannot read"),
    ]);
    expect(backend.logs.findLast(({ level }) => level === "error").error.message).toContain('"jackpot-won"');
    expect((await headOf(player)).version).toBe(2);
  });
});
