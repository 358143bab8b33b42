import type { Role, StaffClient } from "../../../client/index.ts";
import { type Staff, useStaff } from "./staff.ts";

/** Who may make each call that is not for every role. The server decides: this only keeps the rest off the screen. */
export const ROLES_FOR = {
  deposit: ["cashier"],
  withdraw: ["cashier"],
  closeSessions: ["cashier"],
  webhookSecret: ["cashier"],
  adjust: ["operator"],
  grantFreeRounds: ["operator"],
  cancelFreeRounds: ["operator"],
  voidRound: ["operator"],
  setLimit: ["operator"],
  exclude: ["operator"],
  suspend: ["operator"],
  reinstate: ["operator"],
  openTable: ["operator"],
  changeTable: ["operator"],
  closeTable: ["operator"],
  disableGame: ["operator"],
  enableGame: ["operator"],
  disablePlay: ["operator"],
  enablePlay: ["operator"],
  retryTransaction: ["operator"],
  resolveTransaction: ["operator"],
  publishPlatformKey: ["operator"],
  switchPlatformKey: ["operator"],
  platform: ["platform-manager"],
  configurePlatform: ["platform-manager"],
  suspendPlatform: ["platform-manager"],
  resumePlatform: ["platform-manager"],
  setPlatformSecret: ["platform-manager"],
  checkPlatform: ["platform-manager"],
  previewPlatform: ["platform-manager"],
  resumeWebhook: ["operator"],
  rewindWebhook: ["operator"],
  skipWebhookItem: ["operator"],
  rotateWebhookSecret: ["operator"],
  startExport: ["operator", "auditor"],
  checkSoftware: ["operator", "auditor"],
} satisfies Partial<Record<keyof StaffClient, Role[]>>;

export type Call = keyof typeof ROLES_FOR;

/** Those of the calls that a role for one casino is enough for. */
export const FOR_CASINOS: readonly Call[] = [
  "closeSessions",
  "exclude",
  "platform",
  "reinstate",
  "retryTransaction",
  "setLimit",
  "startExport",
  "suspend",
  "webhookSecret",
];

export const rolesOf = ({ me, casino }: Pick<Staff, "me" | "casino">): Role[] =>
  casino === null ? me.roles : (me.platformRoles[casino] ?? []);

export function useMay(): (call: Call) => boolean {
  const known = useStaff();
  const roles = rolesOf(known);
  return (call) =>
    (known.casino === null || FOR_CASINOS.includes(call)) && ROLES_FOR[call].some((role) => roles.includes(role));
}
