import type { RouteConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import type { Glossary } from "../../../core/http/route.ts";
import { VERDICTS } from "./wallet.ts";

const json = (schema: z.ZodType): { "application/json": { schema: z.ZodType } } => ({ "application/json": { schema } });
const text = (description: string): z.ZodString => z.string().meta({ description });

// These can pass 2^53, which `z.int()` would give as their maximum.
const casinoAmount = (description: string): z.ZodType => z.number().meta({ type: "integer", description });

const party = z.object({
  token: text("Your token for the session, from the launch"),
  request_uuid: text("New with each attempt"),
  game_code: z.string(),
  supplier_user: text("Our id for the player"),
  user: text("Your id for the player"),
});
const transaction = party.extend({
  transaction_uuid: text("The same with each attempt. Book it once, and answer a repeat with `RS_OK`"),
  round: z.string(),
  round_closed: z.boolean(),
});
const payment = transaction.extend({
  amount: casinoAmount("In 1/100,000 of the currency's main unit, so €3.56 is 356000"),
  currency: z.string(),
  is_free: z.boolean().meta({ description: "For a free round, whose bet has an `amount` of 0" }),
  reward_uuid: text("Your id for a free round's grant").optional(),
});

const statuses = [...VERDICTS.keys()].map((status) => `\`${status}\``).join(", ");
const walletAnswer = z
  .object({
    status: text(`One of ${statuses}. Any other counts as no answer`),
    request_uuid: text("The request's").optional(),
    user: z.string().optional(),
    currency: z.string().optional(),
    balance: casinoAmount("After the call, in 1/100,000 of the currency's main unit").optional(),
  })
  .meta({ id: "CasinoWalletAnswer" });

function walletCall(name: string, path: string, summary: string, body: z.ZodType): RouteConfig {
  return {
    method: "post",
    path: `wallet${name}`,
    operationId: `onWallet${name}`,
    tags: ["wallet"],
    "x-topic": "Casinos",
    summary,
    description: `Sent to \`${path}\` under the platform's \`walletUrl\`.`,
    security: [{ hub88Signature: [] }],
    request: { body: { required: true, content: json(body.meta({ id: `Casino${name}Request` })) } },
    responses: {
      200: { description: "Your verdict, also when you refuse", content: json(walletAnswer) },
      "4XX": {
        description: "As any status but 200, or silence: a bet is rolled back, and a win or rollback sent again",
      },
    },
  };
}

export const glossary: Glossary = {
  fields: {
    operator_id: "The platform's `operatorId` in the config",
    "LaunchRequest.token": "Your token for the session, of 10 to 255 characters, which comes back in each wallet call",
    "LaunchRequest.user": "Your id for the player",
  },
  callbacks: [
    walletCall("Balance", "/user/balance", "Tell a player's balance", party),
    walletCall("Bet", "/transaction/bet", "Debit a bet", payment),
    walletCall(
      "Win",
      "/transaction/win",
      "Credit a round's win, which is 0 if it was lost",
      payment.extend({ reference_transaction_uuid: text("A bet of that round that stands") }),
    ),
    walletCall(
      "Rollback",
      "/transaction/rollback",
      "Undo a bet or a win, whole",
      transaction.extend({ reference_transaction_uuid: text("The transaction to undo") }),
    ),
  ],
};
