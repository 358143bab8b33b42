import { linkTo } from "../../page/address.ts";

export type CasinoView = "statement" | "stuck" | "pending" | "connection" | "settings" | "history";

export const linkToCasino = (name: string, query: { view?: CasinoView; month?: string | undefined } = {}): string =>
  linkTo(["casinos", name], query);
