import {
  SWITCHES_ID,
  type Switches,
  type SwitchGame,
  switchesAggregate,
  switchGame,
} from "../../../domain/games/switches.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { execute, type Sender } from "../../core/commands/execute.ts";
import type { Runtime } from "../../core/runtime.ts";
import { loadStream } from "../../store/streams.ts";

/** How long a process goes by what it last read, and so how late it may learn that a game was disabled. */
const FRESH_MS = 2000;

const cache = new WeakMap<Runtime["db"], { askedAt: number; switches: Promise<Switches> }>();

export async function currentSwitches({ db }: Runtime): Promise<Switches> {
  return (await loadStream(db, switchesAggregate, SWITCHES_ID)).state;
}

/** Commands that arrive together share one read, so the stream's load grows with processes and not with play. */
export function recentSwitches(runtime: Runtime): Promise<Switches> {
  const now = runtime.now();
  const known = cache.get(runtime.db);
  if (known && now >= known.askedAt && now < known.askedAt + FRESH_MS) return known.switches;
  const switches = currentSwitches(runtime);
  cache.set(runtime.db, { askedAt: now, switches });
  switches.catch(() => forgetSwitches(runtime));
  return switches;
}

function forgetSwitches(runtime: Runtime): void {
  cache.delete(runtime.db);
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
