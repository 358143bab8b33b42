import { type Card, holdem, parseCards, rankHand, verifyEvidence } from "croupier-rgs";
import { createGuest, type DeucesWildRound, playerClient } from "croupier-rgs/client";

// @ts-expect-error Cards are typed.
export const joker: Card = "Xx";
// @ts-expect-error So are the server's answers.
export const status: DeucesWildRound["status"] = "lost";

// A game takes only its own settings.
export const reseed = (context: Omit<Parameters<typeof holdem.reseed>[1], "house">) =>
  holdem.reseed(null, {
    ...context,
    house: { abandonSeconds: 1, seatIdleSeconds: 1, antePaysFrom: "flush" },
  });

const url = process.argv[2];
const { token } = await createGuest({ url });
const { deucesWild, evidence } = playerClient({ url, token });
const loaded = await deucesWild.insertCoins(await deucesWild.machine(), 100);
const { lastRound } = await deucesWild.draw(await deucesWild.deal(loaded), [0]);
console.log(
  JSON.stringify({
    category: rankHand(parseCards("As Kd Qh Jc Ts")).category,
    status: lastRound?.status,
    fair: verifyEvidence(await evidence(lastRound?.id ?? "")).ok,
  }),
);
