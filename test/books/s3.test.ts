import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { s3ExportStorage } from "../../functions/features/exports/storage.ts";
import { startBackend } from "../support/backend.ts";
import { exported } from "./reading.ts";

it("exports to the S3 that AWS_ENDPOINT_URL names, with presigned links, and clears its pieces", async () => {
  const objects = new Map();
  const s3 = createServer(async (request, response) => {
    const [path] = request.url.split("?");
    const body = await buffer(request).catch(() => null);
    if (request.method === "PUT" && body) objects.set(path, body);
    if (request.method === "DELETE") objects.delete(path);
    response.end(request.method === "GET" ? objects.get(path) : undefined);
  });
  await once(s3.listen(0, "127.0.0.1"), "listening");
  const environment = {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${s3.address().port}`,
    AWS_REGION: "local",
    AWS_ACCESS_KEY_ID: "local",
    AWS_SECRET_ACCESS_KEY: "local",
    EXPORTS_BUCKET: "books",
  };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  const exportStorage = { files: s3ExportStorage().files, secret: async () => "s".repeat(32) };
  const backend = await startBackend({ overrides: { exportStorage } });
  onTestFinished(() => backend.stop().then(() => s3.close().closeAllConnections()));

  await backend.player({ playerId: "zoë" });
  const { job, rows } = await exported(backend, "ledger", "2027-03-10", "2027-03-10", { format: "csv" });
  expect(rows).toMatchObject([{ playerId: "zoë", type: "deposit", amount: "100000" }]);
  expect([...objects.keys()]).toEqual(job.files.map(({ name }) => `/books/exports/${job.id}/${name}`));
  expect(new URL(job.files[0].url).searchParams.get("X-Amz-Expires")).toBe("900");

  async function* brokenOff() {
    yield Buffer.from("half");
    throw new Error("a piece is gone");
  }
  await expect(exportStorage.files.put("exports/broken", brokenOff(), 8)).rejects.toThrow();
  expect(objects.has("/books/exports/broken")).toBe(false);
});
