import type { WalletAnswer } from "../../../domain/account/delivery.ts";
import { readAtMost } from "../../core/read-at-most.ts";
import { whyUnanswered } from "../../core/unanswered.ts";
import type { Reply } from "./protocol.ts";

const MAX_ANSWER_BYTES = 65_536;

/** Follows no redirect, since the body holds the player's token. */
export async function post(
  send: typeof fetch,
  url: string,
  headers: Record<string, string>,
  body: string,
  timeoutMs: number,
): Promise<Reply> {
  const response = await send(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  });
  return { status: response.status, text: new TextDecoder().decode(await readAtMost(response, MAX_ANSWER_BYTES)) };
}

function failureOf(error: Error): string {
  if (error.name === "TimeoutError") return "No answer in time";
  return error.name === "Error" ? error.message : `No connection (${whyUnanswered(error)})`;
}

/** What `read` makes of a reply. If none comes, or `read` throws, the verdict is `unknown`. */
export async function answerTo(posting: Promise<Reply>, read: (reply: Reply) => WalletAnswer): Promise<WalletAnswer> {
  let reply: Reply;
  try {
    reply = await posting;
  } catch (error) {
    return { verdict: "unknown", said: failureOf(error as Error) };
  }
  try {
    return read(reply);
  } catch {
    // The parser's own message would quote the body, which can echo the token.
    return { verdict: "unknown", said: "A body that is not the protocol's answer" };
  }
}
