import { reloadOnNewToken, takeToken } from "../page/address.ts";
import type { PageConfig } from "../page/config.ts";
import { memory } from "../page/memory.ts";

export interface Identity {
  /** Null until someone has signed in. */
  name: string | null;
  token(): Promise<string>;
  /** Null where only the link that `croupier serve` prints can do it. */
  signIn: (() => Promise<void>) | null;
  signOut(): Promise<void>;
}

const linked = memory("sessionStorage", "staff");

export function acceptOfficeLink(): void {
  const token = takeToken();
  if (token) linked.set(token);
  reloadOnNewToken(linked.set);
}

export async function identify({ oidc }: PageConfig): Promise<Identity> {
  if (oidc) return (await import("./oidc.ts")).identifyWith(oidc);
  const token = linked.get();
  return {
    name: token && "Local staff",
    token: async () => token ?? "",
    signIn: null,
    signOut: async () => linked.set(null),
  };
}
