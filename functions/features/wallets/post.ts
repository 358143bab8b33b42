const MAX_ANSWER_BYTES = 65_536;

/** Follows no redirect, since the body holds the player's token. */
export async function post(
  send: typeof fetch,
  url: string,
  headers: Record<string, string>,
  body: string,
  timeoutMs: number,
): Promise<string> {
  const response = await send(url, {
    method: "POST",
    headers,
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  });
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) throw new Error(`An answer of over ${MAX_ANSWER_BYTES} bytes`);
    chunks.push(chunk);
  }
  if (response.status !== 200) throw new Error(`HTTP ${response.status}`);
  return new TextDecoder().decode(Buffer.concat(chunks));
}
