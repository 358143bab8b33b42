import { type Account, account, hasWallet, walletOf } from "../../../domain/account/account.ts";
import type { CashierCommand } from "../../../domain/account/commands.ts";
import { termOf } from "../../../domain/account/terms.ts";
import type { WalletView } from "../../../domain/account/view.ts";
import { type EntryView, viewEntries } from "../../../domain/books/ledger-view.ts";
import { present } from "../../../domain/invariant.ts";
import type { WalletId } from "../../../domain/money.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import { streamName } from "../../../domain/stream.ts";
import { askAccount, readWallet } from "../../core/commands/accounts.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import type { Runtime } from "../../core/runtime.ts";
import { readCommit } from "../../store/streams.ts";
import { withCasinoFunds } from "../wallets/index.ts";
import { putReference, readReference } from "./references.ts";
import { checkPlayerId } from "./similar-ids.ts";
import { checkTransferWallet } from "./wallets.ts";

type Referenced =
  Extract<CashierCommand, { reference: string }> | { type: "withdraw"; amount: "all"; reference: string };

/** `version` is that of the account's commit which holds the entry. */
interface Note {
  version: number;
  /** Receipts of release 0.1.0 lack it. */
  known?: boolean;
}

async function entryAt({ db, games }: Runtime, { playerId, currency }: WalletId, version: number): Promise<EntryView> {
  const commit = present(await readCommit(db, streamName(account, playerId), version), "the reference's commit");
  return present(viewEntries(games, commit, currency, "staff")[0], "the reference's entry");
}

const FIGURES = { deposit: "deposits", withdraw: "withdrawals", adjust: "adjustments" } as const;

function isSame(entry: EntryView, { type, amount }: Referenced): boolean {
  const term = termOf({ ...entry, entry: entry.type });
  return term?.figure === FIGURES[type] && (amount === "all" || term.amount === amount);
}

/** The entry that a reference booked, if it has. */
export async function entryFor(runtime: Runtime, wallet: WalletId, reference: string): Promise<EntryView | undefined> {
  const used = await readReference(runtime.db, wallet, reference);
  return used && entryAt(runtime, wallet, used.version);
}

function book(unit: UnitOfWork, state: Account, wallet: WalletId, command: Referenced): Refusal | null {
  if (command.amount !== "all") return askAccount(unit, wallet, command);
  const { balance } = walletOf(state, wallet.currency);
  if (balance > 0) return askAccount(unit, wallet, { ...command, amount: balance });
  return refuse("insufficient-funds", `The balance is ${balance}, so there is nothing to withdraw.`, {
    needed: 1,
    available: balance,
  });
}

/** Books a deposit, withdrawal or adjustment once for its reference, however late the repeat. */
export function moveMoney(
  runtime: Runtime,
  sender: Sender,
  wallet: WalletId,
  command: Referenced & { newPlayer?: boolean | undefined },
): Promise<{ wallet: WalletView; entry: EntryView; known: boolean } | Refusal> {
  const { reference } = command;
  return execute(runtime, {
    ...sender,
    async plan(unit): Promise<Note | Refusal> {
      const [stream, used] = await Promise.all([
        unit.load(account, wallet.playerId),
        readReference(runtime.db, wallet, reference),
      ]);
      if (used) {
        const first = await entryAt(runtime, wallet, used.version);
        if (isSame(first, command)) return { version: used.version };
        return refuse(
          "reference-reused",
          `This reference booked a ${first.type} of ${first.amount} at ${first.at}. Use a new one.`,
        );
      }
      const { state, head } = stream;
      const unfit =
        checkTransferWallet(runtime, state, wallet.playerId) ??
        (command.type === "adjust" && (await checkPlayerId(runtime, wallet.playerId, head, command.newPlayer)));
      if (unfit) return unfit;
      const version = head.version + 1;
      unit.also(putReference(runtime.db, { playerId: wallet.playerId, currency: wallet.currency, reference, version }));
      return book(unit, state, wallet, command) ?? { version, known: hasWallet(state) };
    },
    answer: async (read, { version, known = true }: Note) => ({
      known,
      wallet: await readWallet(read, wallet),
      entry: await entryAt(runtime, wallet, version),
    }),
  });
}

export function closeSessions(
  runtime: Runtime,
  sender: Sender,
  wallet: WalletId,
  reason?: string,
): Promise<{ wallet: WalletView } | Refusal> {
  return execute(runtime, {
    ...sender,
    async plan(unit) {
      await unit.read(account, wallet.playerId);
      return askAccount(unit, wallet, { type: "closeSessions", reason });
    },
    answer: async (read) => ({ wallet: await withCasinoFunds(runtime.db, await readWallet(read, wallet)) }),
  });
}
