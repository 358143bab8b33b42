import { describe, expect, it } from "vitest";
import { walletOf } from "../../domain/account/account.ts";
import { playAgain } from "../../domain/audit/play-again.ts";
import { traceRound } from "../../domain/audit/trace.ts";
import { chain, eventsOf } from "../../domain/commit.ts";
import { isRefusal } from "../../domain/refusal.ts";
import { isLive } from "../../domain/round.ts";
import { cardsFor, deckFor } from "../support/oracle.ts";
import { VENUES } from "./floor.ts";
import { abandoned, commandOf, played, stories, viewOf } from "./moves.ts";
import { holds } from "./seeded.ts";

const RUNS = 30;
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
const cardsIn = (value) => JSON.stringify(value).match(/(?<=")[2-9TJQKA][cdhs](?=")/g) ?? [];

/** A commit as it comes back from the store. */
function stored({ id, events, stamp }) {
  const place = { stream: id, version: 1, at: stamp.at, commandId: "c", prev: null };
  return JSON.parse(JSON.stringify(chain({ ...place, actor: { kind: stamp.by }, events, salt: "s" })));
}

/** What someone at a real table could see of a live round. */
function inSight(round, serverSeed, playerId) {
  if (!round.seats) return deckFor({ serverSeed, clientSeeds: [round.clientSeed] }).slice(0, 5);
  if (round.status === "betting") return [];
  const { hands, board } = cardsFor({ serverSeed, clientSeeds: round.seats.map(({ clientSeed }) => clientSeed) });
  const decided = (street) => round.seats.every(({ acts }) => acts[street] || acts.flop?.action === "fold");
  const shown = hands.filter(
    (_, place) => round.seats[place].bets.flop > 0 || round.seats[place].playerId === playerId,
  );
  return [...shown.flat(), ...board.slice(0, decided("turn") ? 4 : decided("flop") ? 3 : 0)];
}

describe.each(Object.entries(VENUES))("%s, under any commands", (_, venue) => {
  const { game, players } = venue;

  it("answers each with events or a refusal, and never throws", () => {
    const endings = new Set();
    holds(RUNS, stories, (story) => {
      const floor = played(venue, story, (_floor, refusal) => {
        if (refusal)
          expect(refusal).toMatchObject({ refused: expect.any(String), detail: expect.stringMatching(/\w/) });
      });
      for (const round of floor.rounds) endings.add(round.status);
    });
    expect([...endings]).toEqual(expect.arrayContaining(["playing", "settled", "voided"]));
  });

  it("ends every round, and leaves each player with their deposit and the results of the rounds that stand", () => {
    holds(RUNS, stories, (story) => {
      const floor = abandoned(played(venue, story));
      expect(floor.rounds.filter(isLive)).toEqual([]);
      const seats = floor.rounds
        .filter(({ status }) => status === "settled")
        .flatMap((round) => game.outcome(round).seats);
      for (const playerId of players) {
        const won = sum(seats.filter((seat) => seat.playerId === playerId).map(({ staked, paid }) => paid - staked));
        const { balance, meter, inPlay, open } = walletOf(floor.states.get(playerId), "EUR");
        expect({ balance, meter, inPlay, open }).toEqual({
          balance: story.deposit + won,
          meter: 0,
          inPlay: 0,
          open: {},
        });
      }
    });
  });

  it("writes events that come back from storage unchanged, and rounds that their seeds decide again", () => {
    holds(RUNS, stories, (story) => {
      const floor = abandoned(played(venue, story));
      const commits = floor.log.map(stored);
      expect(commits.map((commit, index) => eventsOf(floor.log[index].aggregate, commit))).toEqual(
        floor.log.map(({ events }) => events),
      );
      for (const round of floor.rounds) {
        const trace = traceRound(
          game,
          commits.filter(({ stream }) => stream === round.id),
        );
        expect(trace.round).toEqual(round);
        expect(playAgain(game, trace.turns, round.serverSeed)).toEqual([]);
      }
      expect(new Set(floor.rounds.map(({ serverSeed }) => serverSeed)).size).toBe(floor.rounds.length);
    });
  });

  it("lists as a player's actions exactly the commands that it accepts from them", () => {
    const types = game.id === "deuces-wild" ? ["hold", "draw"] : ["deal", "bet", "check", "fold"];
    holds(RUNS, stories, (story) => {
      played(venue, story, (floor) => {
        const round = floor.rounds.at(-1);
        for (const playerId of round ? players : []) {
          const view = viewOf(floor, round, { playerId });
          // Bets go to the table, and a round speaks of them only to those who have one in it.
          const hasBet = isLive(round) && view.seats?.some(({ you }) => you);
          const fields = { street: view.street ?? "flop", positions: [], ante: 333 };
          const accepted = [...types, ...(hasBet ? ["placeAnte", "doubleBet", "removeBet"] : [])].filter(
            (type) => !isRefusal(floor.decide(playerId, { ...fields, type }, round)),
          );
          // A seed that is already known is accepted again, and changes nothing.
          const reveal = view.seats && floor.decide(playerId, commandOf(floor, playerId, "reveal", {}, round), round);
          if (reveal?.round?.length > 0) accepted.push("reveal");
          expect(view.actions.toSorted()).toEqual(accepted.toSorted());
        }
      });
    });
  });

  it("shows no one a hidden card, the server seed or another player's id", () => {
    holds(RUNS / 2, stories, (story) => {
      played(venue, story, (floor) => {
        const round = floor.openRound;
        if (!round) return;
        const serverSeed = floor.context("system").unseal(round.seed);
        const events = floor.log.filter(({ id }) => id === round.id).flatMap((commit) => commit.events);
        const sights = [
          ...players.map((playerId) => [playerId, viewOf(floor, round, { playerId })]),
          [null, [viewOf(floor, round, "staff"), events.map(game.disclose)]],
        ];
        for (const [playerId, sight] of sights) {
          expect(new Set(cardsIn(sight))).toEqual(new Set(inSight(round, serverSeed, playerId)));
          const secrets = [serverSeed, round.seed.sealed, ...players.map((id) => `"${id}"`)];
          expect(secrets.filter((secret) => JSON.stringify(sight).includes(secret))).toEqual([]);
        }
      });
    });
  });
});
