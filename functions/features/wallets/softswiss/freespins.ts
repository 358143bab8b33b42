import * as z from "zod";
import { isRefusal, type Refusal } from "../../../../domain/refusal.ts";
import { reference } from "../../../core/http/account-fields.ts";
import { call, id } from "../inbound.ts";
import type { Supplier } from "../protocol.ts";
import { toDecimal } from "./amounts.ts";
import { refuseWith } from "./errors.ts";
import { account, CURRENCY, signed } from "./fields.ts";

const LONGEST_MS = 31 * 86_400_000;

const issueId = id.pipe(reference);
const filter = z.array(z.string()).nullish().meta({ description: "Left out or empty, it stands for all" });
const done = z.object({});

const currencyLevels = z
  .object({
    currency: z.string(),
    bet_levels: z.array(
      z
        .object({ bet_level: z.int(), amount: z.string().meta({ description: "The whole stake of one round" }) })
        .meta({ id: "BetLevel" }),
    ),
  })
  .meta({ id: "CurrencyBetLevels" });
const gameLevels = z
  .object({ games: z.array(z.string()), currencies: z.array(currencyLevels) })
  .meta({ id: "GameBetLevels" });

const passes = (asked: string[] | null | undefined, value: string): boolean => !asked?.length || asked.includes(value);

/** A level is a stake's place among those that the game offers, from 1. */
async function levelsOf(
  { freeRounds }: Supplier,
  game: string,
  currency: string,
): Promise<z.infer<typeof currencyLevels>> {
  const decimals = freeRounds.decimalsOf(currency) ?? 0;
  const stakes = await freeRounds.stakes(game, currency);
  const levels = stakes.map((stake, place) => ({ bet_level: place + 1, amount: toDecimal(stake, decimals) }));
  return { currency, bet_levels: levels };
}

async function gameAmong(supplier: Supplier, asked: readonly string[]): Promise<string | Refusal> {
  const games = await supplier.games();
  const offered = games.filter(({ freeRounds }) => freeRounds).map(({ id }) => id);
  const wanted = `games: must be one game with free rounds: ${offered.join(", ") || "there is none"}`;
  const [game] = asked;
  if (game === undefined) return refuseWith("noGame", wanted);
  if (!asked.every((each) => games.some(({ id }) => id === each))) return refuseWith("gameNotAvailable", wanted);
  if (!asked.every((each) => offered.includes(each))) return refuseWith("gameWithoutFreeRounds", wanted);
  return asked.every((each) => each === game) ? game : refuseWith("cannotIssue", wanted);
}

export const freespinCalls = [
  call({
    path: "/bet/levels",
    summary: "List the stakes that free rounds can have, by game and currency",
    names: { body: "BetLevelsRequest", answer: "BetLevels" },
    body: signed.extend({ games: filter, currencies: filter }),
    answer: z.object({ bet_levels: z.array(gameLevels) }),
    async handle(asked, supplier) {
      const games = (await supplier.games()).filter(({ id, freeRounds }) => freeRounds && passes(asked.games, id));
      const codes = supplier.freeRounds
        .currencies()
        .filter((code) => CURRENCY.test(code) && passes(asked.currencies, code));
      const all = games.map(async ({ id }) => {
        const currencies = await Promise.all(codes.map((code) => levelsOf(supplier, id, code)));
        return { games: [id], currencies: currencies.filter(({ bet_levels: levels }) => levels.length > 0) };
      });
      return { bet_levels: (await Promise.all(all)).filter(({ currencies }) => currencies.length > 0) };
    },
  }),
  call({
    path: "/freespins/issue",
    summary: "Grant free rounds, once for each `issue_id`. Their winnings come together, in /freespins/finish",
    names: { body: "IssueRequest", answer: "IssueDone" },
    body: signed.extend({
      issue_id: issueId,
      account,
      games: z.array(z.string()).nullish(),
      freespins_quantity: z.int(),
      bet_level: z.int(),
      valid_until: z.iso.datetime({
        offset: true,
        error: "must be a time with its zone, such as 2027-03-31T22:00:00Z",
      }),
    }),
    answer: done,
    async handle({ account: { id: user, currency }, ...body }, supplier) {
      const { freeRounds } = supplier;
      const game = await gameAmong(supplier, body.games ?? []);
      if (isRefusal(game)) return game;
      if (freeRounds.decimalsOf(currency) === undefined)
        return refuseWith(
          "currencyNotAllowed",
          `account.currency: must be one of ${freeRounds.currencies().join(", ")}`,
        );
      const stake = (await freeRounds.stakes(game, currency))[body.bet_level - 1];
      if (stake === undefined) return refuseWith("cannotIssue", "bet_level: must be one that /bet/levels lists");
      const expiresAt = Date.parse(body.valid_until);
      if (expiresAt > supplier.now() + LONGEST_MS)
        return refuseWith("badExpiry", "valid_until: must be at most 31 days ahead");
      const terms = { reference: body.issue_id, count: body.freespins_quantity, stake, expiresAt };
      const grant = await freeRounds.grant({ ...terms, user, game, currency, holdsWinnings: true });
      return isRefusal(grant) ? grant : {};
    },
  }),
  call({
    path: "/freespins/cancel",
    summary: "Cancel an issue, which forfeits what it has won. One that has yet to come is then refused",
    names: { body: "CancelIssueRequest" },
    body: signed.extend({ issue_id: issueId }),
    answer: done,
    async handle({ issue_id: issueId }, { freeRounds }) {
      if (await freeRounds.bar(issueId)) return {};
      const grant = await freeRounds.cancel(issueId);
      if (isRefusal(grant)) return grant;
      if (grant.status === "cancelled") return {};
      return grant.status === "expired"
        ? refuseWith("issueExpired", "This issue has expired. Its winnings are sent in /freespins/finish.")
        : refuseWith("issuePlayedOut", "This issue is played out. Its winnings are sent in /freespins/finish.");
    },
  }),
];
