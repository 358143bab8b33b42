import * as z from "zod";
import type { Games } from "../../../domain/games/games.ts";
import { oneOfGames } from "../../../domain/games/schemas.ts";
import { playSwitchView, switchView, viewPlaySwitch, viewSwitch } from "../../../domain/games/switch-view.ts";
import { ALL_PLAY } from "../../../domain/games/switches.ts";
import { reason } from "../../core/http/account-fields.ts";
import { ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { currentSwitches, setSwitch } from "./switches.ts";

const switchesAnswer = z.object({ games: z.array(switchView), play: playSwitchView });

function gameSwitch(games: Games, action: "disable" | "enable", summary: string): Route {
  return route({
    method: "POST",
    path: `/v1/admin/games/{game}/${action}`,
    summary,
    access: ["operator"],
    params: z.object({ game: oneOfGames(games) }),
    body: z.strictObject({ reason }),
    answer: switchView,
    handle(request, runtime) {
      const { game } = request.params;
      return setSwitch(
        runtime,
        staffSender(request),
        { game, ...request.body, enabled: action === "enable" },
        (switches) => viewSwitch(switches, game),
      );
    },
  });
}

function playSwitch(action: "disable" | "enable", summary: string): Route {
  return route({
    method: "POST",
    path: `/v1/admin/play/${action}`,
    summary,
    access: ["operator"],
    body: z.strictObject({ reason }),
    answer: playSwitchView,
    handle: (request, runtime) =>
      setSwitch(
        runtime,
        staffSender(request),
        { game: ALL_PLAY, ...request.body, enabled: action === "enable" },
        viewPlaySwitch,
      ),
  });
}

export const switchRoutes = (games: Games): readonly Route[] =>
  underTopic("Switching games off", [
    route({
      method: "GET",
      path: "/v1/admin/games",
      summary: "Read whether each game is enabled, since when and why",
      names: { answer: "Switches" },
      access: ROLES,
      answer: switchesAnswer,
      async handle(_request, runtime) {
        const switches = await currentSwitches(runtime);
        return { games: runtime.games.ids.map((game) => viewSwitch(switches, game)), play: viewPlaySwitch(switches) };
      },
    }),
    gameSwitch(games, "disable", "Stop a game's new rounds within seconds, while open ones finish"),
    gameSwitch(games, "enable", "Let a disabled game start rounds again"),
    playSwitch("disable", "Stop every game's new rounds within seconds, while open ones finish"),
    playSwitch("enable", "Let play go on. A game that was disabled by itself stays so"),
  ]);
