import { EVIDENCE_FORMAT, EVIDENCE_VERSION, type Evidence } from "../../domain/audit/evidence.ts";
import { verifyLogProof, verifyWitnesses } from "../../domain/audit/logged.ts";
import { type Verification, verdictOf } from "../../domain/audit/verify.ts";
import { verifyEvidenceOf } from "../../domain/audit/verify-evidence.ts";
import type { Games } from "../../domain/games/games.ts";
import { misused } from "../exit.ts";
import { readTrust, type TrustOptions } from "../log/inputs.ts";
import { checkLines, print } from "../output/print.ts";
import { readJsonFile } from "./json-file.ts";

const WHOSE = "Without --key, this cannot tell whose round it is. The operator's /v1/log/key gives the key.";

interface Options extends TrustOptions {
  hash?: string;
  game?: string;
  json?: boolean;
}

async function checkEvidence(
  games: Games,
  path: string,
  file: Evidence,
  { hash, game, ...options }: Options,
): Promise<Verification> {
  if (typeof file.version === "number" && file.version > EVIDENCE_VERSION) {
    throw misused(
      `${path} is evidence of version ${file.version}, and this release reads version ${EVIDENCE_VERSION}.`,
    );
  }
  const trust = await readTrust(options);
  const packages = game === undefined ? [] : [(await import("../packages/load.ts")).packageAt(game).definition];
  const verification = verifyEvidenceOf(games.with(packages), file, hash);
  const [first] = verification.checks;
  if (first?.name === "package") throw misused(`${path}: ${first.detail}. Install it, and name it with --game.`);
  if (!trust || first?.name === "format") return verification;
  const witnessed = trust.policy ? [await verifyWitnesses(file, trust.policy)] : [];
  return verdictOf([...verification.checks, await verifyLogProof(file, trust.keys), ...witnessed]);
}

async function checkManifest(path: string, json: unknown, { key, hash, policy }: Options): Promise<Verification> {
  const { isManifest, verifyManifest } = await import("../books/verify-manifest.ts");
  if (!isManifest(json)) {
    throw misused(
      `${path} is neither a round's evidence nor an export's manifest. \`croupier evidence\` saves the first.`,
    );
  }
  if (hash !== undefined || policy !== undefined)
    throw misused(`--${hash ? "hash" : "policy"} is for evidence. A manifest is checked against --key.`);
  return verifyManifest(path, json, key);
}

export async function verify(games: Games, path: string, options: Options): Promise<void> {
  const json = await readJsonFile(path);
  const evidence = (json as Partial<Evidence> | null)?.format === EVIDENCE_FORMAT ? (json as Evidence) : null;
  const verification = await (evidence
    ? checkEvidence(games, path, evidence, options)
    : checkManifest(path, json, options));
  const fault = verification.checks.find(({ ok }) => !ok);
  const passed = (): string =>
    evidence
      ? `Verified: round ${evidence.roundId}, with the hash ${evidence.round.hash}`
      : `Verified: the export${options.key === undefined ? ", but not who signed it. Give --key for that" : ""}`;
  print(options.json, verification, () => [
    fault ? `NOT VERIFIED: ${fault.detail}` : passed(),
    ...checkLines(verification.checks),
    ...(evidence && !fault && (options.key ?? options.policy) === undefined ? [WHOSE] : []),
  ]);
  if (!verification.ok) process.exitCode = 1;
}
