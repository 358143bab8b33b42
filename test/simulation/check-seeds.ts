// What is promised of the players' seeds at a shared table.
import { seedHashOf } from "../support/rounds.ts";

const CHANGES_BETS = ["bet-placed", "bet-locked", "bet-removed"];

function faultOf(round, { type }, events) {
  if (round.closed && CHANGES_BETS.includes(type)) return "after its betting had closed";
  if (type === "seed-revealed") return !round.closed && "while bets could still change";
  if (type === "seeds-withheld")
    return !events.some((event) => event.type === "round-cancelled") && "without cancelling the round";
  const isUnproven = ({ seedHash, clientSeed }) => seedHash && seedHash !== seedHashOf(clientSeed);
  return type === "cards-dealt" && [...round.seats.values()].some(isUnproven) && "without a seed that was promised";
}

/** Call it with each event of a round's commit, once the journal has followed it. */
export function checkSeeds(world, round, event, events, invocation) {
  if (event.type === "seeds-withheld") world.count("rounds: seed withheld");
  if (event.type === "cards-dealt" && round.closed) world.count("rounds: seeds revealed");
  const fault = faultOf(round, event, events);
  if (fault) world.violation("seeds", `${invocation.name} wrote ${event.type} to ${round.id} ${fault}`);
}
