// The ids of a package's tables and rounds spell out their game, so that its records can be read without the package.

export const GAME_ID = /^(?=.{1,32}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

/** A hyphen would end the table's part of a round's id. */
export const prefixOf = (gameId: string): string => `g_${gameId.replaceAll("-", "_")}__`;

/** The game of a table's or a round's id, if it is a package's. */
export function gameIdIn(id: string): string | undefined {
  const gameId = /^g_(\w+?)__/.exec(id)?.[1]?.replaceAll("_", "-");
  return gameId !== undefined && GAME_ID.test(gameId) ? gameId : undefined;
}
