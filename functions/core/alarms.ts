import type { Runtime } from "./runtime.ts";

/** What the code itself can find wrong. The stack makes an alarm of each, from the log lines that `raiseAlarm` writes. */
export const ALARMS = {
  ClockWrong:
    "A commit or a heartbeat is dated after the present, so a clock was wrong. The stream is corrected: find the clock.",
  SealBroken: "A cached state does not match its seal, so someone has changed the events table. Run reconcile.",
  DayAmended: "A day that had been closed as final was opened again or changed. Send its reports again.",
  DayUnbalanced: "A final day's closing funds are not what the accounts held. Run reconcile, then rebuild.",
  ChainBroken:
    "A commit does not follow the last one that the log has of its stream. Unless you restored, run reconcile.",
  AuditDifference: "The standing audit has found a deleted or changed record. Read the System page, and run reconcile.",
  AuditBehind: "The standing audit has spent over two days on a final day. Raise auditReadsPerHour.",
  LogStalled: "The log is over five minutes behind play. Read the Sequencer's log.",
  WitnessSawFork: "A witness has seen another history of the log. Find out who else has signed with the log's secret.",
  WitnessFailing: "A witness has been failing for over five minutes. The System page has its last error.",
  WebhookFailing: "A webhook's endpoint has been failing for over five minutes. The System page has its last error.",
  PlatformRejectsUs: "A platform finds our signature or our requests wrong. Check which key or secret it holds.",
  PlatformWrongWallet: "A platform said yes to a call, but named another user or currency. Ask whose money it moved.",
  PlatformTransactionStuck: "A transaction with a platform waits for a person. Settle it, then retry or resolve it.",
  PlatformTransactionOld:
    "A transaction with a platform has been pending for over five minutes. Ask if its wallet is up.",
  ExportsFailed: "An export failed. GET /v1/admin/exports gives the reason.",
  ScheduledErrors: "A job's function threw or timed out. Read its log. One that crashes rings only FailedRuns.",
  RequestAbandoned:
    "A request's function ran out of time, or could not load its code. Read the lines with its function_request_id.",
  SoftwareUnapproved: "The running programs or settings are not the approved ones. Compare croupier fingerprint.",
} as const;

export type AlarmName = keyof typeof ALARMS;

export function raiseAlarm({ logger }: Pick<Runtime, "logger">, alarm: AlarmName, facts: object = {}): void {
  logger.error(ALARMS[alarm], { alarm, ...facts });
}
