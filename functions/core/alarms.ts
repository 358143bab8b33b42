import type { Runtime } from "./runtime.ts";

/** What the code itself can find wrong. The stack makes an alarm of each, from the log lines that `raiseAlarm` writes. */
export const ALARMS = {
  ClockWrong: "A commit or a heartbeat is dated after the present, so a clock was wrong, or is.",
  SealBroken: "A cached state does not match its seal, so someone has changed the events table.",
  DayAmended: "A day that had been closed as final was opened again or changed.",
  DayUnbalanced: "A final day's closing funds are not what the accounts held.",
  ChainBroken: "A commit does not follow the last one that the log has of its stream.",
  LogStalled: "The log is over five minutes behind play.",
  WebhookFailing: "A webhook's endpoint has been failing for over five minutes.",
  PlatformRejectsUs: "A platform finds our signature or our requests wrong.",
  PlatformWrongWallet: "A platform said yes to a call, but named another user or currency.",
  PlatformTransactionStuck: "A transaction with a platform waits for a person.",
  PlatformTransactionOld: "A transaction with a platform has been pending for over five minutes.",
  RequestAbandoned: "A request's function ran out of time, or could not load its code.",
  SoftwareUnapproved: "The running programs or settings are not the approved ones.",
} as const;

export type AlarmName = keyof typeof ALARMS;

export function raiseAlarm({ logger }: Pick<Runtime, "logger">, alarm: AlarmName, facts: object = {}): void {
  logger.error(ALARMS[alarm], { alarm, ...facts });
}
