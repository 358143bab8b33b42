import { sign, verify } from "node:crypto";

export const OPERATOR_ID = "1";
export const SIGNATURE_HEADER = "x-hub88-signature";

/** Croupier, as the casino sees it. */
export interface Supplier {
  call(path: "/game/list" | "/game/url" | "/game/round", fields?: object): Promise<unknown>;
  hasSigned(body: Buffer, signature: string): Promise<boolean>;
}

export function supplierAt(base: string, privateKey: string): Supplier {
  let publicKey: string | undefined;

  async function ask(path: string, request?: RequestInit): Promise<unknown> {
    const response = await fetch(base + path, request);
    const answer = await response.json();
    if (response.ok) return answer;
    throw new Error(`${path} answered ${response.status}: ${(answer as { detail?: string }).detail}`);
  }

  return {
    call(path, fields) {
      const body = Buffer.from(JSON.stringify({ operator_id: OPERATOR_ID, ...fields }));
      const signature = sign("sha256", body, privateKey).toString("base64");
      return ask(path, {
        method: "POST",
        body,
        headers: { "content-type": "application/json", [SIGNATURE_HEADER]: signature },
      });
    },
    async hasSigned(body, signature) {
      const fits = (key: string): boolean => verify("sha256", body, key, Buffer.from(signature, "base64"));
      if (publicKey !== undefined && fits(publicKey)) return true;
      // A real casino is handed each new key beforehand. This one fetches it.
      publicKey = ((await ask("/public-key")) as { publicKey: string }).publicKey;
      return fits(publicKey);
    },
  };
}
