import fc from "fast-check";
import { seedHashOf } from "../support/rounds.ts";
import { Floor } from "./floor.ts";

const SEEDS = ["a", "B-2", "c_3"];
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const amount = (most) =>
  fc.oneof({ weight: 8, arbitrary: fc.integer({ min: 1, max: most }) }, fc.constantFrom(60_000, 100_001, 1e12));

/** Every field that any command has, each within what the routes let through. A command reads only its own. */
const fields = fc.record({
  ante: amount(3000),
  bonus: optional(fc.integer({ min: 0, max: 2600 })),
  amount: amount(20_000),
  withBonus: fc.boolean(),
  street: fc.constantFrom("flop", "turn", "river"),
  seat: fc.option(fc.integer({ min: 1, max: 6 }), { nil: undefined, freq: 2 }),
  positions: fc.shuffledSubarray([0, 1, 2, 3, 4]),
  coins: optional(fc.integer({ min: 1, max: 5 })),
  coinValue: fc.constantFrom(25, 100, 500),
  clientSeed: optional(fc.constantFrom(...SEEDS)),
  hidesSeed: fc.boolean(),
});

/** At a shared table the seed may go as its hash. A reveal has the seed that the player hid, if they hid one. */
export function commandOf(floor, playerId, type, { hidesSeed, ...fields }, round = floor.openRound) {
  if (type === "reveal") {
    const { seedHash } = round?.seats.find((seat) => seat.playerId === playerId) ?? {};
    return { type, clientSeed: SEEDS.find((seed) => seedHashOf(seed) === seedHash) ?? "a" };
  }
  if (!hidesSeed || !fields.clientSeed || floor.players.length === 1) return { ...fields, type };
  return { ...fields, type, clientSeed: undefined, seedHash: seedHashOf(fields.clientSeed) };
}

const COMMANDS = {
  "deuces-wild": {
    venue: ["insertCoins", "setCoinValue", "betOne", "betMax", "coinsOut", "deal"],
    round: ["hold", "draw", "advise"],
  },
  "holdem-bonus": {
    venue: ["join", "leave", "sitOut", "sitIn", "placeAnte", "removeBet", "doubleBet", "sameBet", "rebet"],
    round: ["deal", "reveal", "bet", "check", "fold", "advise"],
  },
};

const KINDS = [...Array(12).fill("sensible"), ...Array(5).fill("any"), "clock", "void", "pay", "pay"];

const move = fc.record({
  kind: fc.constantFrom(...KINDS),
  who: fc.nat(11),
  which: fc.nat(9999),
  waitMs: fc.nat(2000),
  fields,
});

export const stories = fc.record({
  entropy: fc.nat(),
  deposit: fc.constantFrom(700, 20_000, 1_000_000, 1_000_000),
  moves: fc.array(move, { maxLength: 80, size: "max" }),
});

export const viewOf = ({ game }, round, viewer) => game.view(round, { version: 1, hash: "" }, viewer);
const nth = (list, index) => list[index % list.length];

/** Commands drawn blindly are nearly all refused, so most moves are ones that take a round further. */
function sensibleMove(floor, { who, which, fields }) {
  const { openRound: round, players, game } = floor;
  const turn = round && viewOf(floor, round, "staff").toAct;
  const playerId = round?.seats?.find(({ seat }) => seat === turn)?.playerId ?? nth(players, who);
  const view = round && viewOf(floor, round, { playerId });
  if (view?.actions.length > 0) {
    const type = nth([view.actions[0], ...(view.status === "betting" ? ["deal"] : []), ...view.actions], which);
    return floor.command(playerId, commandOf(floor, playerId, type, { ...fields, street: view.street }));
  }
  const opening = game.id === "deuces-wild" ? ["insertCoins", "deal"] : ["join", "placeAnte"];
  return opening
    .map((type) => floor.command(playerId, commandOf(floor, playerId, type, { ...fields, seat: undefined })))
    .at(-1);
}

function anyMove(floor, { who, which, fields }) {
  const { venue, round } = COMMANDS[floor.game.id];
  const type = nth([...venue, ...round], which);
  const target = round.includes(type) ? (nth(floor.rounds.slice(-2), who) ?? null) : floor.openRound;
  const playerId = nth(floor.players, who);
  return floor.command(playerId, commandOf(floor, playerId, type, fields, target), target);
}

const MOVES = {
  sensible: sensibleMove,
  any: anyMove,
  clock: (floor) => void floor.runClock(),
  pay: (floor) => void floor.payDue(),
  void: (floor, { which }) => floor.rounds.length > 0 && floor.void(nth(floor.rounds.slice(-2), which)),
};

/** Plays a story, calling `afterMove(floor, refusal)` after each of its moves. */
export function played(venue, { entropy, deposit, moves }, afterMove = () => {}) {
  const floor = new Floor(venue, entropy, deposit);
  for (const each of moves) {
    floor.at += each.waitMs;
    afterMove(floor, MOVES[each.kind](floor, each) || null);
  }
  return floor;
}

/** A round has at most 19 decisions, and then each seat has a clock. */
const MAX_CLOCKS = 30;

/** Everyone leaves, and the system does the rest. */
export function abandoned(floor) {
  for (let clocks = 0; floor.runClock(); clocks++) if (clocks > MAX_CLOCKS) throw new Error("The clocks never stop");
  while (floor.payDue());
  return floor;
}
