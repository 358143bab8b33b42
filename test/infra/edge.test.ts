import { Logger } from "@aws-lambda-powertools/logger";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { apiEdge, edge } from "../../functions/core/lambda-edge.ts";
import { measure, publishMetrics } from "../../functions/core/lambda-metrics.ts";

vi.hoisted(() => vi.stubEnv("POWERTOOLS_METRICS_NAMESPACE", "Test"));

const EVENT = { routeKey: "GET /v1/wallet", headers: { authorization: "secret" }, requestContext: { requestId: "r1" } };
const contextWith = (ms) => ({ awsRequestId: "invocation-1", getRemainingTimeInMillis: () => ms });
const never = () => new Promise(() => {});

let lines;
beforeEach(() => {
  lines = [];
  for (const output of [process.stdout, process.stderr])
    vi.spyOn(output, "write").mockImplementation((text) => lines.push(JSON.parse(text)) > 0);
});
afterEach(() => vi.restoreAllMocks());

it("names the invocation in each line, and logs no event even when the environment asks for that", async () => {
  vi.stubEnv("POWERTOOLS_LOGGER_LOG_EVENT", "true");
  const logger = new Logger();
  await edge(logger).handler(async () => logger.info("working"))(EVENT, contextWith(30_000));
  expect(lines).toMatchObject([{ message: "working", function_request_id: "invocation-1" }]);
});

it("logs a timeout, publishes what was measured and tells the handler to stop, before Lambda would end it", async () => {
  let stop;
  const handler = edge(new Logger())
    .use(publishMetrics)
    .handler((_event, _context, { signal }) => {
      stop = signal;
      measure("LogLag", 7, "Milliseconds");
      return never();
    });
  await expect(handler({}, contextWith(501))).rejects.toMatchObject({ name: "TimeoutError" });
  expect(lines).toMatchObject([{ LogLag: 7 }, { level: "ERROR", error: { name: "TimeoutError" } }]);
  expect(stop.aborted).toBe(true);
});

it.each([
  ["runs out of time", never],
  ["cannot load its code", () => Promise.reject(new Error("no such chunk"))],
])("tells the caller to try again, and rings, when a request %s", async (_what, api) => {
  const { statusCode, headers, body } = await apiEdge(new Logger(), api)(EVENT, contextWith(501));
  expect([statusCode, headers["x-request-id"], JSON.parse(body).code]).toEqual([503, "r1", "try-again"]);
  expect(lines).toMatchObject([{ alarm: "RequestAbandoned", requestId: "r1", route: "GET /v1/wallet" }]);
});
