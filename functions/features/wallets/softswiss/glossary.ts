import type { RouteConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import type { Glossary } from "../../../core/http/route.ts";
import { errorBody } from "./errors.ts";
import { VERDICTS } from "./wallet.ts";

const json = (schema: z.ZodType): { "application/json": { schema: z.ZodType } } => ({ "application/json": { schema } });
const text = (description: string): z.ZodString => z.string().meta({ description });

const account = z.object({ account_id: text("Your id for the player"), currency: z.string() });
const inGame = account.extend({ game_id: z.string() });
const transactionId = text("The same with each attempt. Book it once");

const payment = z
  .object({
    id_provider: transactionId,
    type: z.enum(["bet", "win"]),
    amount: text("In the currency's main unit, as `0.90`. Never 0"),
  })
  .meta({ id: "SoftswissPayment" });
const rollback = z
  .object({
    id_provider: transactionId,
    type: z.literal("rollback"),
    original_id_provider: text("The transaction to undo. If you do not know it, refuse it with 409 when it comes"),
  })
  .meta({ id: "SoftswissRollback" });
const booking = z
  .object({ id_provider: z.string(), id: text("Yours. Empty for a rollback that found nothing to undo") })
  .meta({ id: "SoftswissBooking" });
const walletAnswer = z
  .object({ balance: text("After the call, in the currency's main unit"), transactions: z.array(booking).optional() })
  .meta({ id: "SoftswissWalletAnswer" });

const codes = [...VERDICTS.keys()].join(", ");

function walletCall(name: string, path: string, summary: string, body: z.ZodType): RouteConfig {
  return {
    method: "post",
    path: `softswiss${name}`,
    operationId: `onSoftswiss${name}`,
    tags: ["wallet"],
    "x-topic": "Casinos",
    summary: `SOFTSWISS: ${summary}`,
    description: `Sent to \`${path}\` under the platform's \`walletUrl\`.`,
    security: [{ softswissSignature: [] }],
    request: { body: { required: true, content: json(body.meta({ id: `Softswiss${name}Request` })) } },
    responses: {
      200: { description: "Done, now or before", content: json(walletAnswer) },
      "4XX": {
        description: `A refusal, with an \`api_code\` of ${codes}. Any other counts as no answer`,
        content: json(errorBody),
      },
    },
  };
}

export const glossary: Glossary = {
  fields: { casino_id: "The platform's `casinoId` in the config" },
  callbacks: [
    walletCall("Balance", "/balance", "tell a player's balance", inGame),
    walletCall(
      "BetWin",
      "/betwin",
      "debit a bet, or credit a win",
      inGame.extend({ round_id: z.string(), finished: z.boolean(), transactions: z.array(payment) }),
    ),
    walletCall(
      "Rollback",
      "/rollback",
      "undo a bet or a win, whole",
      inGame.extend({ round_id_provider: z.string(), finished: z.boolean(), transactions: z.array(rollback) }),
    ),
    walletCall("Finish", "/finish", "close a lost round", account.extend({ round_id: z.string() })),
    walletCall(
      "FreespinsFinish",
      "/freespins/finish",
      "credit all that an issue of free rounds has won, once",
      z.object({ issue_id: z.string(), amount: text("In the main unit of the issue's currency. It may be 0") }),
    ),
  ],
};
