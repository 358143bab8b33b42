import { present } from "../invariant.ts";
import { splitStreamName } from "../stream.ts";
import type { GameEntry } from "./entry.ts";
import type { Game } from "./game.ts";

export type RegisteredGame = Game & GameEntry;

/** The games that a server, a command or a page has been given. */
export class Games {
  readonly ids: readonly string[];

  constructor(readonly all: readonly RegisteredGame[]) {
    this.ids = all.map(({ id }) => id);
  }

  byId(id: string): RegisteredGame {
    return present(
      this.all.find((game) => game.id === id),
      `the game ${id}`,
    );
  }

  /** The game that a venue's or a round's id belongs to. */
  find(id: string): RegisteredGame | undefined {
    return this.all.find((game) => game.venuePrefixes.some((prefix) => id.startsWith(prefix)));
  }

  /** The same for an id that we made ourselves, and so must know. */
  of(id: string): RegisteredGame {
    return present(this.find(id), `the game of ${id}`);
  }

  /** The game that a stream belongs to, if it is a round's or, with `venue`, a table's or a machine's. */
  ofStream(stream: string, role: "round" | "venue"): RegisteredGame | undefined {
    return this.all.find((game) => game[role].kind === splitStreamName(stream).kind);
  }
}
