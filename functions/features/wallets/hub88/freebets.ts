import { hash } from "node:crypto";
import * as z from "zod";
import { uuidOf } from "../../../../domain/account/platform.ts";
import { isRefusal, type Refusal, refuseField } from "../../../../domain/refusal.ts";
import { reference } from "../../../core/http/account-fields.ts";
import { call, id, maybe, wrongFieldIn } from "../inbound.ts";
import type { Supplier } from "../protocol.ts";
import { toProtocolUnits } from "./amounts.ts";
import { signed } from "./fields.ts";

/** A game has one prepaid, which leaves every term to the reward. */
const prepaidOf = (game: string): string => uuidOf(hash("sha256", `prepaid/${game}`, "buffer"));

/** One without a zone is in UTC. */
const time = z
  .string()
  .transform((text) => text.trim().replace(" ", "T"))
  .pipe(z.iso.datetime({ local: true, offset: true, error: "must be a time, such as 2027-03-31T22:00:00Z" }))
  .transform((text) => (/(Z|[-+]\d\d:\d\d)$/.test(text) ? text : `${text}Z`));

const rewardId = id.pipe(reference);
const reward = z.object({ reward_uuid: z.string(), status: z.string(), bets_left: z.int() });

const shown = (grant: Awaited<ReturnType<Supplier["freeRounds"]["grant"]>>): z.infer<typeof reward> | Refusal =>
  isRefusal(grant) ? grant : { reward_uuid: grant.reference, status: grant.status, bets_left: grant.left };

export const freebetCalls = [
  call({
    path: "/freebet/prepaids/list",
    summary: "List the games' prepaids, from which rewards of free rounds are made",
    names: { body: "PrepaidsRequest", answer: "Prepaids" },
    body: signed.extend({ game_code: maybe(z.string()) }),
    answer: z.array(
      z.object({
        prepaid_uuid: z.string(),
        game_code: z.string(),
        currency: z.string().nullable(),
        bet_value: z.int().nullable(),
        bet_count: z.int().nullable(),
      }),
    ),
    handle: async ({ game_code: wanted }, supplier) =>
      (await supplier.games())
        .filter(({ id, freeRounds }) => freeRounds && id === (wanted ?? id))
        .map(({ id }) => ({
          prepaid_uuid: prepaidOf(id),
          game_code: id,
          currency: null,
          bet_value: null,
          bet_count: null,
        })),
  }),
  call({
    path: "/freebet/rewards/create",
    summary: "Grant a player free rounds, once for each `reward_uuid`",
    names: { body: "RewardRequest", answer: "Reward" },
    refuses: ["excluded", "suspended", "currency-mismatch", "above-maximum", "platform-wallet", "reference-reused"],
    body: signed.extend({
      reward_uuid: rewardId,
      prepaid_uuid: z.string(),
      user: id,
      game_code: z.string(),
      currency: z.string(),
      bet_value: z.int().positive().meta({ description: "A round's whole stake, in 1/100,000 of the main unit" }),
      bet_count: z.int(),
      start_time: maybe(time),
      end_time: maybe(time),
    }),
    answer: reward,
    async handle({ game_code: game, currency, user, start_time: start, end_time: end, ...body }, { freeRounds }) {
      if (body.prepaid_uuid.toLowerCase() !== prepaidOf(game))
        return refuseField("prepaid_uuid", "must be the one that /freebet/prepaids/list gives for this game_code");
      const decimals = freeRounds.decimalsOf(currency);
      if (decimals === undefined) return refuseField("currency", "must be one of this platform's currencies");
      const grant = await freeRounds.grant({
        ...{ reference: body.reward_uuid, user, game, currency, count: body.bet_count },
        // A part of a minor unit is refused with the other stakes that the game does not take.
        stake: body.bet_value / Number(toProtocolUnits(1, decimals)),
        ...(start && { startsAt: Date.parse(start) }),
        expiresAt: end ? Date.parse(end) : null,
      });
      if (!isRefusal(grant) || wrongFieldIn(grant)?.path !== "stake") return shown(grant);
      const stakes = (await freeRounds.stakes(game, currency)).map((each) => toProtocolUnits(each, decimals));
      return refuseField("bet_value", `must be a whole round's stake in this game, such as ${stakes.join(", ")}`);
    },
  }),
  call({
    path: "/freebet/rewards/cancel",
    summary: "Take away the free rounds that are left of a reward. A hand in play finishes",
    names: { body: "CancelRewardRequest" },
    refuses: ["not-found"],
    body: signed.extend({ reward_uuid: rewardId }),
    answer: reward,
    handle: async ({ reward_uuid: rewardId }, { freeRounds }) => shown(await freeRounds.cancel(rewardId)),
  }),
];
