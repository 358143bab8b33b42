import * as z from "zod";
import type { AnyRoundView } from "./built-in.ts";
import type { Games } from "./games.ts";

/** In an answer. The OpenAPI document lists the games that the server has. */
export const gameId = z.string().meta({ id: "GameId" });

/** In a request, which must name one of these games. */
export const oneOfGames = (games: Games): z.ZodType<string, string> => z.enum(games.ids);

export function roundViewOf(games: Games): z.ZodType<AnyRoundView> {
  const views = games.all.map(({ roundView }) => roundView) as [z.ZodObject];
  return z.discriminatedUnion("game", views) as z.ZodType as z.ZodType<AnyRoundView>;
}
