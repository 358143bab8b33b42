/** Why a `fetch` got no answer. It fails with a bare TypeError, and has the reason in its `cause`. */
export function whyUnanswered({ message, cause }: Error): string {
  const reason = (cause as NodeJS.ErrnoException | undefined)?.code ?? (cause as Error | undefined)?.message ?? message;
  return reason === "bad port" ? "the Fetch standard blocks this port, so nothing was sent. Use another port" : reason;
}
