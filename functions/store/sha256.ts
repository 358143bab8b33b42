import { hash } from "node:crypto";
import type { Sha256 } from "../../domain/commit.ts";

export const nativeSha256: Sha256 = (text) => hash("sha256", text);
