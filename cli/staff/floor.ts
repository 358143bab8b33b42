import type { GameId } from "../../client/index.ts";
import type { Switches } from "../../client/staff/floor.ts";
import { withServer } from "../connections/server.ts";
import type { ServerOptions } from "../options.ts";
import { print } from "../output/print.ts";

type Options = ServerOptions & { reason: string };

/** Each game has a switch, and another covers all play, so turning one on may not be enough. */
const stillOff = ({ games, play }: Switches): string[] => [
  ...(play.enabled ? [] : ["The switch over all play is still off."]),
  ...games.filter(({ enabled }) => !enabled).map(({ game }) => `The switch of ${game} is still off.`),
];

export function switchPlay(action: "disable" | "enable", options: Options & { game?: GameId }): Promise<void> {
  const { game, reason, json } = options;
  return withServer(options, async (staff) => {
    const answer = await (game ? staff[`${action}Game`](game, { reason }) : staff[`${action}Play`]({ reason }));
    const rest = action === "disable" ? ["Open rounds can be finished."] : stillOff(await staff.games());
    print(json, answer, () => [[`${game ?? "All play"} is ${action}d.`, ...rest].join(" ")]);
  });
}

export function closeTable(id: string, options: Options): Promise<void> {
  return withServer(options, async (staff) => {
    const answer = await staff.closeTable(id.trim(), { reason: options.reason });
    print(options.json, answer, () => [`${answer.table.name} is closed. A round in play there will finish.`]);
  });
}
