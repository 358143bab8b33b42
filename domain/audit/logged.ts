import { judgeByPolicy, type Policy } from "../log/policy.ts";
import { checkInclusion, checkLogProof, type ProofVerdict, parseProof } from "../log/proof.ts";
import { placeOf } from "./chain.ts";
import type { Evidence, ShownCommit } from "./evidence.ts";
import type { Check } from "./verify.ts";

const FAULTS = {
  unreadable: "logProof is not a proof",
  "not-included": "logProof does not lead from the round's last commit to its checkpoint",
  "bad-key": "the key given is not a verifier key",
  "not-signed": "the checkpoint in logProof is not signed by the key given",
};

type Logged = Pick<Evidence, "commits" | "logProof" | "mend">;
type Proven = Extract<ProofVerdict, { ok: true }>;

const lastHash = ({ commits }: Logged): string => commits.at(-1)?.hash ?? "";

const checkOf = (name: string, verdict: ProofVerdict, say: (proven: Proven) => string): Check => ({
  name,
  ok: verdict.ok,
  detail: verdict.ok ? say(verdict) : FAULTS[verdict.fault],
});

const UNPROVEN_MEND = "the log does not vouch for the mend";

/** No check if the file has no proof. `others` are the commits that a mend must have proofs of. */
export function checkLogged(file: Logged, others: readonly ShownCommit[]): Check[] {
  if (typeof file.logProof !== "string") return [];
  const isProven = (commit: ShownCommit): boolean =>
    file.mend?.logProofs.some(({ hash, proof }) => hash === commit.hash && checkInclusion(proof, hash).ok) ?? false;
  const unproven = others.find((commit) => !isProven(commit));
  if (unproven) return [{ name: "log", ok: false, detail: `${UNPROVEN_MEND}: ${placeOf(unproven)} has no proof` }];
  const say = ({ index, size }: Proven): string => `the last commit is entry ${index} of a log of ${size}`;
  return [checkOf("log", checkInclusion(file.logProof, lastHash(file)), say)];
}

/** Whether the holder of a verifier key has signed for the round. It means something only beside `verifyEvidence`. */
export async function verifyLogProof(file: Logged, verifierKey: string): Promise<Check> {
  if (typeof file.logProof !== "string") {
    const detail = "the file has no proof from the log. Get the evidence again: a round is logged within a minute";
    return { name: "signature", ok: false, detail };
  }
  const verdict = await checkLogProof(file.logProof, lastHash(file), verifierKey);
  for (const { hash, proof } of verdict.ok ? (file.mend?.logProofs ?? []) : []) {
    if (!(await checkLogProof(proof, hash, verifierKey)).ok)
      return { name: "signature", ok: false, detail: UNPROVEN_MEND };
  }
  return checkOf("signature", verdict, ({ origin }) => `that log is ${origin}, and is signed by the key given`);
}

/** Whether each of the file's proofs has the policy's quorum. It means something only beside `verifyLogProof`. */
export async function verifyWitnesses({ logProof, mend }: Logged, policy: Policy): Promise<Check> {
  const judge = async (proof: string, whose: string): Promise<Check> => {
    const checkpoint = parseProof(proof)?.checkpoint;
    if (!checkpoint) return { name: "witnesses", ok: false, detail: `${whose} has no checkpoint for them to cosign` };
    const { ok, detail } = await judgeByPolicy(checkpoint, policy);
    return { name: "witnesses", ok, detail: `the checkpoint in ${whose} ${detail}` };
  };
  const own = await judge(logProof ?? "", "logProof");
  const ofMend = await Promise.all((mend?.logProofs ?? []).map(({ proof }) => judge(proof, "a proof of the mend")));
  return [own, ...ofMend].find(({ ok }) => !ok) ?? own;
}
