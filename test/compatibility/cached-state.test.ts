import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { account } from "../../domain/account/account.ts";
import { loadStream } from "../../functions/store/streams.ts";
import { startBackend } from "../support/backend.ts";
import { usageOf } from "../support/usage.ts";

const COMMITS = 5;
const STORED = account.stateVersion;
let backend;
let today;

beforeAll(async () => {
  backend = await startBackend({ sockets: false });
  const { walletPath } = await backend.player({ playerId: "ann" });
  for (let n = 1; n < COMMITS; n++) await backend.staff.post(`${walletPath}/deposit`, { amount: n, reference: `${n}` });
  today = await loadStream(backend.runtime.db, account, "ann");
});
afterAll(() => backend.stop());

/** Loads the account as a release with these versions and upgrades would. */
async function loadAs(release) {
  const evolve = vi.fn(account.evolve);
  const aggregate = { ...account, upgrades: {}, ...release, evolve };
  const { result, reads, itemsRead } = await usageOf(backend.runtime.db, () =>
    loadStream(backend.runtime.db, aggregate, "ann"),
  );
  return { snapshot: result, reads, itemsRead, folded: evolve.mock.calls.length };
}

const step = (name) => (state) => ({ ...state, steps: [...(state.steps ?? []), name] });

it("upgrades an older state step by step, with one read and no replay", async () => {
  const upgrades = { [STORED - 1]: step("earlier"), [STORED]: step("first"), [STORED + 1]: step("second") };
  expect(await loadAs({ stateVersion: STORED + 2, upgrades })).toEqual({
    snapshot: { ...today, state: { ...today.state, steps: ["first", "second"] } },
    reads: 1,
    itemsRead: 1,
    folded: 0,
  });
});

it.each([
  ["has no upgrade", { stateVersion: STORED + 1 }],
  ["lacks the first of two upgrades", { stateVersion: STORED + 2, upgrades: { [STORED + 1]: step("second") } }],
  ["lacks the second of two upgrades", { stateVersion: STORED + 2, upgrades: { [STORED]: step("first") } }],
  ["is from a later release", { stateVersion: STORED - 1, upgrades: { [STORED - 2]: step("earlier") } }],
])("folds the stream again when the state %s", async (_case, release) => {
  expect(await loadAs(release)).toEqual({ snapshot: today, reads: 2, itemsRead: 1 + COMMITS, folded: COMMITS });
});
