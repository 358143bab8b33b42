import * as z from "zod";
import { meterOf, walletView } from "../../../domain/account/view.ts";
import { type DeucesWildCommand, deucesWildGame, machineIdOf } from "../../../domain/games/deuces-wild/game.ts";
import { HAND_SIZE } from "../../../domain/games/deuces-wild/layout.ts";
import type { Machine } from "../../../domain/games/deuces-wild/machine.ts";
import { cardPosition, type Hand, stakeFields } from "../../../domain/games/deuces-wild/round.ts";
import { coinValuesIn } from "../../../domain/games/deuces-wild/rules.ts";
import {
  type HandView,
  handView,
  type MachineView,
  machineView,
  viewHand,
  viewMachine,
} from "../../../domain/games/deuces-wild/view.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { isOurId, NO_SUCH_ROUND, venueIdOf } from "../../../domain/round.ts";
import { amount, byId, freeRound, seeded } from "../../core/http/fields.ts";
import { WHEN_LATE, WHEN_OPENING } from "../../core/http/problem.ts";
import { type Described, NO_FIELDS, type Request, type Route, route, underTopic } from "../../core/http/route.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { settingsFor } from "../../core/settings.ts";
import { ownVenueNow, play, versionOfVenue, versionOfVenueNow, walletNow } from "../../features/play/index.ts";
import type { Snapshot } from "../../store/streams.ts";

const deucesWildAnswer = z.lazy(() =>
  z.object({ wallet: walletView(), machine: machineView(), round: handView().optional() }),
);
export type DeucesWildAnswer = z.infer<typeof deucesWildAnswer>;

const machineAnswer = z.lazy(() =>
  z.object({
    machine: machineView(),
    round: handView().nullable(),
    lastRound: handView().nullable(),
  }),
);
export type MachineAnswer = z.infer<typeof machineAnswer>;

const show = (round: Snapshot<Hand>, session: Session): HandView => viewHand(round.state, round, session);

async function showMachine(
  runtime: Runtime,
  { state, version }: Snapshot<Machine>,
  session: Session,
): Promise<MachineView> {
  const meter = meterOf(await walletNow(runtime, session));
  return viewMachine(state, version, meter, coinValuesIn(settingsFor(runtime, session.platform), session.currency));
}

type Type = DeucesWildCommand["type"];
type Definition<T> = Described & { body: z.ZodType<Omit<DeucesWildCommand & { type: T }, "type">> };

async function send(
  runtime: Runtime,
  request: Request<"player", unknown, unknown, object>,
  type: Type,
  roundId?: string,
): Promise<DeucesWildAnswer | Refusal> {
  const { caller, body } = request;
  const venueId = machineIdOf(caller);
  if (roundId !== undefined && !(isOurId(roundId) && venueIdOf(roundId) === venueId)) return NO_SUCH_ROUND;
  const played = await play(runtime, request, deucesWildGame, { venueId, roundId, notFound: null }, { ...body, type });
  if (isRefusal(played)) return played;
  const { wallet, venue, venueVersion, round } = played;
  const machine = viewMachine(
    venue,
    venueVersion,
    meterOf(wallet),
    coinValuesIn(settingsFor(runtime, caller.platform), caller.currency),
  );
  return { wallet, machine, ...(round && { round: show(round, caller) }) };
}

const command = { method: "POST", access: "player", answer: deucesWildAnswer } as const;

function toMachine<T extends Type>(type: T, definition: Definition<T>): Route {
  const path = `/v1/deuces-wild/machine/${type}`;
  return route({ ...command, ...definition, path, handle: (request, runtime) => send(runtime, request, type) });
}

function toRound<T extends Type>(type: T, definition: Definition<T>): Route {
  const path = `/v1/deuces-wild/rounds/{id}/${type}`;
  return route({
    ...command,
    ...definition,
    path,
    params: byId,
    handle: (request, runtime) => send(runtime, request, type, request.params.id),
  });
}

const { coinValue, coins } = stakeFields;
const positions = z
  .array(cardPosition)
  .max(HAND_SIZE)
  .refine((held) => new Set(held).size === held.length, "must not repeat a position");

export const deucesWildRoutes: readonly Route[] = underTopic("Deuces Wild", [
  route({
    method: "GET",
    path: "/v1/deuces-wild/machine",
    summary: "Read the caller's machine with its hands",
    names: { answer: "MachineWithRounds" },
    glossary: async () => (await import("./glossary.ts")).glossary,
    access: "player",
    answer: machineAnswer,
    polled: true,
    version: {
      of: (answer) => versionOfVenue(answer.machine, answer),
      now: ({ caller, receivedAt }, runtime) =>
        versionOfVenueNow(runtime, deucesWildGame, { venueId: machineIdOf(caller), at: receivedAt }, (machine) =>
          showMachine(runtime, machine, caller),
        ),
    },
    async handle({ caller, receivedAt }, runtime) {
      const { venue, round, lastRound } = await ownVenueNow(runtime, deucesWildGame, {
        venueId: machineIdOf(caller),
        caller,
        at: receivedAt,
      });
      return {
        machine: await showMachine(runtime, venue, caller),
        round: round && show(round, caller),
        lastRound: lastRound && show(lastRound, caller),
      };
    },
  }),
  toMachine("insertCoins", {
    summary: "Move money from the balance to the meter",
    names: { body: "InsertCoinsRequest", answer: "DeucesWildAnswer" },
    refuses: ["insufficient-funds"],
    body: z.strictObject({ amount }),
  }),
  toMachine("setCoinValue", {
    summary: "Choose one of the machine's `coinValues`",
    names: { body: "SetCoinValueRequest" },
    refuses: ["round-in-progress"],
    body: z.strictObject({ coinValue }),
  }),
  toMachine("betOne", {
    summary: "Add a coin to the bet, wrapping from 5 to 1",
    refuses: ["round-in-progress"],
    body: NO_FIELDS,
  }),
  toMachine("betMax", { summary: "Set the bet to 5 coins", refuses: ["round-in-progress"], body: NO_FIELDS }),
  toMachine("coinsOut", {
    summary: "Move an amount from the meter to the balance, or without one all of it",
    names: { body: "CoinsOutRequest" },
    refuses: ["insufficient-funds"],
    body: z.strictObject({ amount: amount.optional() }),
  }),
  toMachine("deal", {
    summary: "Take the stake from the meter and deal five cards",
    names: { body: "DeucesWildDealRequest" },
    refuses: [...WHEN_OPENING, "commitment-changed", "no-free-round"],
    body: z.strictObject({ coins: coins.optional(), coinValue: coinValue.optional(), freeRound, ...seeded }),
  }),
  toRound("hold", {
    summary: "Set the whole held set",
    names: { body: "HoldRequest" },
    refuses: [...WHEN_LATE, "too-many-changes"],
    body: z.strictObject({ positions }),
  }),
  toRound("draw", {
    summary: "Replace the cards that are not held, and settle",
    names: { body: "DrawRequest" },
    refuses: WHEN_LATE,
    body: z.strictObject({ positions: positions.optional() }),
  }),
]);
