import { expect, it, onTestFinished } from "vitest";
import { reconcile } from "../../functions/features/audit/index.ts";
import { afterRestore } from "../../functions/features/recovery/index.ts";
import { collect, partition } from "../../functions/store/database.ts";
import { loadIntegrity } from "../../functions/system.ts";
import { startBackend } from "../support/backend.ts";
import { put } from "./tampering.ts";

it("checks and repairs a new feature's records, given only the commits that they point to", async () => {
  const backend = await startBackend();
  onTestFinished(() => backend.stop());
  await backend.player({ playerId: "ann" });
  await put(backend.db, { pk: "voucher#ann", sk: "kept", version: 1 });
  await put(backend.db, { pk: "voucher#ann", sk: "lost", version: 99 });
  const pointsTo = ({ version }) => ({ name: "a voucher", commits: [{ stream: "account#ann", version }] });
  const features = [...(await loadIntegrity()), { records: { voucher: { pointsTo } } }];

  expect((await reconcile(backend.runtime, features)).differences).toEqual([
    "account#ann version 99 is missing, though a voucher points to it",
  ]);
  expect(await afterRestore(backend.runtime, features)).toMatchObject({ failures: [] });
  expect(await collect(partition(backend.db, "voucher#ann"))).toMatchObject([{ sk: "kept" }]);
  expect((await reconcile(backend.runtime, features)).differences).toEqual([]);
});
