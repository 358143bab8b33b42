import type { Audience } from "../games/entry.ts";
import type { RoundEvent } from "./round.ts";
import type { Move } from "./run.ts";
import type { PackageRoundView } from "./view.ts";

const listed = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
    .join(", ");
const withFields = (fields: object): string => (Object.keys(fields).length > 0 ? ` with ${listed(fields)}` : "");
const named = ({ action, fields }: Move): string => action + withFields(fields);
const seen = (view: object): string => `Sees ${listed(view) || "nothing"}.`;

export function narrate(event: RoundEvent, _round: PackageRoundView, { money }: Audience): string[] {
  switch (event.type) {
    case "bet-placed":
      return [`Bets ${money(event.stake)}${withFields(event.fields)}.`, seen(event.view)];
    case "action-taken":
      return [`Chooses ${named(event)}${event.cost > 0 ? `, for ${money(event.cost)} more` : ""}.`, seen(event.view)];
    case "played-out":
      return [`The system chooses ${event.moves.map(named).join(", then ")}.`, seen(event.view)];
    case "round-settled":
      return [`The round pays ${money(event.paid)}.`];
    case "round-voided":
      return ["The round is voided. The stakes are returned, and any payout is taken back."];
  }
}
