import type { MachineScene } from "../../../client/index.ts";

type Machine = MachineScene["machine"];

/** The machine with no bet over a casino's `maxRoundStake`. If even its least is over, the server says so at the deal. */
export function machineWithin(machine: Machine, cap: number | null): Machine {
  const coinValues = machine.coinValues.filter((value) => value <= (cap ?? Infinity));
  if (cap === null || coinValues.length === 0) return machine;
  const coinValue = Math.min(machine.coinValue, Math.max(...coinValues));
  return { ...machine, coinValues, coinValue, coins: Math.min(machine.coins, Math.floor(cap / coinValue)) };
}
