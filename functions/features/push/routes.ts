import * as z from "zod";
import { type Route, route } from "../../core/http/route.ts";

const socketAnswer = z.object({
  url: z.string().nullable().meta({ description: "A wss: URL, a path on this host, or null where there is no socket" }),
});
export type SocketAnswer = z.infer<typeof socketAnswer>;

export const watchRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/watch",
    summary: "Where to open the WebSocket that tells of changes to a table, a machine or the lobby",
    topic: "Getting started",
    names: { answer: "WatchAddress" },
    access: "public",
    answer: socketAnswer,
    handle: async (_request, { socketUrl = null }) => ({ url: socketUrl }),
  }),
];
