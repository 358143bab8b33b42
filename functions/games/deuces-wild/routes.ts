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
import { amount, byId, seeded } from "../../core/http/fields.ts";
import { NO_FIELDS, type Request, type Route, route } from "../../core/http/route.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { walletNow } from "../../features/cashier/index.ts";
import { play, venueNow, versionOfVenue, versionOfVenueNow } from "../../features/play/index.ts";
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
  return viewMachine(state, version, meter, coinValuesIn(runtime.config, session.currency));
}

type Type = DeucesWildCommand["type"];
type Body<T> = z.ZodType<Omit<DeucesWildCommand & { type: T }, "type">>;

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
  const machine = viewMachine(venue, venueVersion, meterOf(wallet), coinValuesIn(runtime.config, caller.currency));
  return { wallet, machine, ...(round && { round: show(round, caller) }) };
}

const command = { method: "POST", access: "player", answer: deucesWildAnswer } as const;

function toMachine<T extends Type>(type: T, summary: string, body: Body<T>): Route {
  const path = `/v1/deuces-wild/machine/${type}`;
  return route({ ...command, path, summary, body, handle: (request, runtime) => send(runtime, request, type) });
}

function toRound<T extends Type>(type: T, summary: string, body: Body<T>): Route {
  const path = `/v1/deuces-wild/rounds/{id}/${type}`;
  return route({
    ...command,
    path,
    summary,
    params: byId,
    body,
    handle: (request, runtime) => send(runtime, request, type, request.params.id),
  });
}

const { coinValue, coins } = stakeFields;
const positions = z
  .array(cardPosition)
  .max(HAND_SIZE)
  .refine((held) => new Set(held).size === held.length, "must not repeat a position");

export const deucesWildRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/deuces-wild/machine",
    summary: "Read the caller's machine with its hands",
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
      const { venue, round, lastRound } = await venueNow(runtime, deucesWildGame, machineIdOf(caller), receivedAt);
      return {
        machine: await showMachine(runtime, venue, caller),
        round: round && show(round, caller),
        lastRound: lastRound && show(lastRound, caller),
      };
    },
  }),
  toMachine("insertCoins", "Move money from the balance to the meter", z.strictObject({ amount })),
  toMachine("setCoinValue", "Choose one of the machine's `coinValues`", z.strictObject({ coinValue })),
  toMachine("betOne", "Add a coin to the bet, wrapping from 5 to 1", NO_FIELDS),
  toMachine("betMax", "Set the bet to 5 coins", NO_FIELDS),
  toMachine(
    "coinsOut",
    "Move an amount from the meter to the balance, or without one all of it",
    z.strictObject({ amount: amount.optional() }),
  ),
  toMachine(
    "deal",
    "Take the stake from the meter and deal five cards",
    z.strictObject({ coins: coins.optional(), coinValue: coinValue.optional(), ...seeded }),
  ),
  toRound("hold", "Set the whole held set", z.strictObject({ positions })),
  toRound(
    "draw",
    "Replace the cards that are not held, and settle",
    z.strictObject({ positions: positions.optional() }),
  ),
];
