import { misused } from "../exit.ts";

/** One of the variables by which `--aws` finds a deployed stack. */
export function deployedSetting(variable: string): string {
  const value = process.env[variable];
  if (!value) throw misused(`--aws needs ${variable}, as docs/operating/README.md says.`);
  return value;
}
