/** A `fetch` that notes each request, and lets `meddle` come between it and the server. */
export function watched(meddle = (send) => send()) {
  const sent = [];
  async function watchedFetch(url, init) {
    const request = {
      path: new URL(url).pathname,
      key: init.headers.get("idempotency-key"),
      body: init.body && JSON.parse(init.body),
    };
    sent.push(request);
    const response = await meddle(() => fetch(url, init), sent.length, init);
    request.status = response.status;
    return response;
  }
  return { sent, fetch: watchedFetch };
}
