import { type Account, account } from "../../../domain/account/account.ts";
import type { AccountContext } from "../../../domain/account/admission.ts";
import type { ProtectionCommand } from "../../../domain/account/commands.ts";
import {
  SWITCHES_ID,
  type Switches,
  type SwitchGame,
  switchesAggregate,
  switchGame,
} from "../../../domain/games/switches.ts";
import type { WalletId } from "../../../domain/money.ts";
import { type Refusal, refuse } from "../../../domain/refusal.ts";
import type { Session } from "../keys/sessions.ts";
import type { Runtime } from "../runtime.ts";
import { accountContext, askAccount, checkSession, checkTransferWallet } from "./accounts.ts";
import { execute, type Sender } from "./execute.ts";
import { readLatestTime } from "./latest-time.ts";
import { checkPlayerId } from "./similar-ids.ts";
import { forgetSwitches } from "./switch-cache.ts";

const NO_DEPOSIT_LIMIT = refuse(
  "platform-wallet",
  "This player deposits at their casino, where a limit of ours could stop nothing. Set the deposit limit there.",
);

/** With `newPlayer`, staff confirm that they mean this id, and not a known one that is spelt much like it. */
export type ProtectionRequest = ProtectionCommand & { newPlayer?: boolean | undefined };

/** Sets a limit or excludes. A player who asks for it themselves is known by their session. */
export function protect<Answer>(
  runtime: Runtime,
  sender: Sender,
  wallet: WalletId | Session,
  command: ProtectionRequest,
  view: (state: Account, context: AccountContext) => Promise<Answer> | Answer,
): Promise<Answer | Refusal> {
  return execute<{ at: number }, Answer>(runtime, {
    ...sender,
    async plan(unit) {
      const { playerId } = wallet;
      const { state, head } = await unit.load(account, playerId);
      const isMeant = command.newPlayer || (command.type === "reinstate" && state.suspended);
      const stop =
        "epoch" in wallet ? checkSession(state, wallet) : await checkPlayerId(runtime, playerId, head, isMeant);
      if (stop) return stop;
      if (command.type === "setLimit" && command.kind === "deposit" && checkTransferWallet(runtime, state, playerId))
        return NO_DEPOSIT_LIMIT;
      const isTimed = command.type === "setLimit" || command.type === "exclude";
      const dated = isTimed ? { ...command, countFrom: await readLatestTime(unit, playerId, head) } : command;
      return askAccount(unit, wallet, dated) ?? { at: unit.now() };
    },
    answer: async (read, { at }) => view((await read(account, wallet.playerId)).state, accountContext(runtime, at)),
  });
}

export function setSwitch<View>(
  runtime: Runtime,
  sender: Sender,
  command: SwitchGame,
  view: (switches: Switches) => View,
): Promise<View | Refusal> {
  return execute<null, View>(runtime, {
    ...sender,
    async plan(unit) {
      const stream = await unit.load(switchesAggregate, SWITCHES_ID);
      stream.append(switchGame(stream.state, command));
      return null;
    },
    answer: async (read) => view((await read(switchesAggregate, SWITCHES_ID)).state),
  }).finally(() => forgetSwitches(runtime));
}
