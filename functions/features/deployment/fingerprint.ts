import { asText } from "../../../domain/books/totals.ts";
import type { Config, Settings } from "../../core/config/config.ts";
import { type Programs, sha256 } from "./programs.ts";

export type Approval = "approved" | "unapproved" | "none-approved";

export interface Fingerprint extends Omit<Programs, "files"> {
  algorithm: "SHA-256";
  settingsDigest: string;
  approved: { digest: string | null; settingsDigest: string | null };
  status: Approval;
}

/**
 * The settings with every default filled in, as canonical JSON. The approved digests cannot be part of what they
 * approve, and `aws`, `gamePackages` and `guests` are left out so that a config has one digest wherever it runs.
 */
export function settingsText(config: Settings & Partial<Config>): string {
  const { approvedSoftware: _approved, aws: _aws, gamePackages: _paths, guests: _guests, ...settings } = config;
  return asText(settings);
}

export function fingerprintOf({ name, version, digest }: Programs, config: Settings): Fingerprint {
  const settingsDigest = sha256(settingsText(config));
  const approved = {
    digest: config.approvedSoftware?.digest ?? null,
    settingsDigest: config.approvedSoftware?.settingsDigest ?? null,
  };
  const matches =
    (approved.digest ?? digest) === digest && (approved.settingsDigest ?? settingsDigest) === settingsDigest;
  const status =
    (approved.digest ?? approved.settingsDigest) === null ? "none-approved" : matches ? "approved" : "unapproved";
  return { name, version, algorithm: "SHA-256", digest, settingsDigest, approved, status };
}

/** Why a fingerprint is `unapproved`. */
export function faultOf({ digest, settingsDigest, approved }: Fingerprint): string {
  const differing = [
    ...((approved.digest ?? digest) === digest ? [] : ["programs"]),
    ...((approved.settingsDigest ?? settingsDigest) === settingsDigest ? [] : ["settings"]),
  ];
  return `The ${differing.join(" and the ")} are not the approved ones`;
}
