import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A webhook's endpoint on loopback. `answer` gives `[status, headers]` for an item, and may take its time. */
export async function startReceiver(port = 0) {
  const receiver = { calls: [], taken: [], answer: (_item) => [204] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const item = JSON.parse(body);
    receiver.calls.push({ headers: request.headers, body, item });
    const [status, headers] = await receiver.answer(item);
    if (status < 300) receiver.taken.push(item);
    response.writeHead(status, headers).end();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return Object.assign(receiver, {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    stop: () => server.close().closeAllConnections(),
  });
}
