import { cardsFor, commitmentFor, deckFor } from "../support/oracle.ts";
import { blackjackFor } from "./blackjack-oracle.ts";
import { TOKEN_MARK } from "./casino-wallet.ts";
import { gameOf } from "./games.ts";

const SEED_BYTES = 32;
const BOARD_WHILE_DECIDING = { flop: 0, turn: 3, river: 4 };

const cardsIn = (text) => text.match(/(?<=")[2-9TJQKA][cdhs](?=\\*")/g) ?? [];
const isLive = ({ status }) => status === "betting" || status === "playing";

export function roundViewsIn(value) {
  if (value === null || typeof value !== "object") return [];
  return value.fairness && value.status ? [value] : Object.values(value).flatMap(roundViewsIn);
}

/** Knows every server seed, having supplied the random bytes, and so every card. It looks for them where they must not be. */
export class Secrets {
  #world;
  #seeds = new Map();
  #unrevealed = new Set();
  #used = new Map();

  constructor(world) {
    this.#world = world;
  }

  drawn(bytes) {
    if (bytes.length === SEED_BYTES) {
      const seed = bytes.toString("hex");
      this.#seeds.set(commitmentFor(seed), seed);
      this.#unrevealed.add(seed);
    }
    return bytes;
  }

  fairnessOf({ commitment, seats }) {
    const clientSeeds = [...seats].sort(([a], [b]) => a - b).map(([, { clientSeed }]) => clientSeed);
    return { serverSeed: this.#seeds.get(commitment), clientSeeds };
  }

  /** A packaged round as it stands, or as it stood after some turns. */
  blackjackOf(round, turns = undefined) {
    const events = round.commits.flatMap((commit) => commit.events);
    const moves = events.flatMap((event) => event.moves ?? event).flatMap(({ action }) => action ?? []);
    return blackjackFor(this.fairnessOf(round), events[0].stake, moves.slice(0, turns));
  }

  /** A live round's hole cards by seat, and its board. */
  #layoutOf(round) {
    if (gameOf(round.id) === "deuces-wild") {
      round.layout ??= { holes: new Map([[1, deckFor(this.fairnessOf(round)).slice(0, 5)]]), board: [] };
    } else if (round.dealt && !round.layout) {
      const { hands, board } = cardsFor(this.fairnessOf(round));
      round.layout = { holes: new Map([...round.seats.keys()].sort().map((seat, at) => [seat, hands[at]])), board };
    }
    return round.layout ?? { holes: new Map(), board: [] };
  }

  #check(place, text, allowed) {
    const seed = text.match(/[0-9a-f]{64}/g)?.find((hex) => this.#unrevealed.has(hex));
    if (seed) this.#world.violation("secrecy", `${place} holds the server seed of a round that has not ended`);
    if (text.includes(TOKEN_MARK)) this.#world.violation("secrecy", `${place} holds a casino's token`);
    const card = allowed && cardsIn(text).find((each) => !allowed.includes(each));
    if (card) this.#world.violation("secrecy", `${place} holds the hidden card ${card}: ${text}`);
  }

  checkStored(invocation, text, round, commits) {
    const place = `a write by ${invocation.name}`;
    if (round) {
      const first = this.#used.get(round.commitment) ?? round.id;
      if (first !== round.id) this.#world.violation("secrecy", `${round.id} uses the server seed of ${first}`);
      this.#used.set(round.commitment, first);
    }
    if (round?.status === "live" && gameOf(round.id) === "blackjack") {
      this.#check(place, text, this.blackjackOf(round).shown ?? []);
    } else if (round?.status === "live") {
      const { holes, board } = this.#layoutOf(round);
      const streets = round.commits.flatMap(({ events }) => events).filter(({ type }) => type === "board-dealt");
      this.#check(place, text, [...holes.values(), board.slice(0, [0, 3, 4][streets.length])].flat());
    } else {
      if (round) this.#unrevealed.delete(this.#seeds.get(round.commitment));
      this.#check(place, text, round || commits.length === 0 ? null : []);
    }
  }

  checkLogged(invocation, text) {
    this.#check(`a log line of ${invocation.name}`, text, []);
    if (text.includes("eyJhbGci")) this.#world.violation("secrecy", `${invocation.name} logged a token`);
  }

  /** What this viewer could see at a real table. */
  #visible(view, playerId) {
    const round = this.#world.journal.rounds.get(view.id);
    if (!round || view.status === "betting") return [];
    if (view.game === "blackjack") return this.blackjackOf(round, view.turn).shown ?? [];
    const { holes, board } = this.#layoutOf(round);
    if (view.game === "deuces-wild") return holes.get(1);
    const shown = view.seats.filter(({ seat, bets }) => bets.flop > 0 || round.seats.get(seat)?.playerId === playerId);
    return [...shown.flatMap(({ seat }) => holes.get(seat)), ...board.slice(0, BOARD_WHILE_DECIDING[view.street])];
  }

  checkAnswer(invocation, { text, body }, playerId) {
    const place = `the answer to ${invocation.name}`;
    const views = roundViewsIn(body);
    const allLive = views.every(isLive);
    this.#check(place, text, allLive ? views.flatMap((view) => this.#visible(view, playerId)) : null);
    // The steps of a finished round's replay are no secret.
    if (allLive || body.steps) return;
    for (const view of views.filter(isLive)) this.#check(place, JSON.stringify(view), this.#visible(view, playerId));
  }
}
