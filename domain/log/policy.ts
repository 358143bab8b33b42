// C2SP's tlog-policy: which logs a reader trusts, and which witnesses must have cosigned.
import { type Checkpoint, isSignedBy, KEY_TYPES, parseKey, signatureOf, type VerifierKey } from "./checkpoint.ts";
import { cosigners, WITNESS_KEY_FORM } from "./cosignature.ts";
import { isSame } from "./tree.ts";

/** A witness, or a group of which so many members are needed. */
type Member = VerifierKey | { needs: number; members: Member[] };

export interface Policy {
  logs: VerifierKey[];
  witnesses: VerifierKey[];
  quorum: Member;
}

export class BadPolicy extends Error {
  override name = "BadPolicy";
}

const MAX_LINES = 500;
const NONE: Member = { needs: 0, members: [] };

const quoted = (word: string): string => JSON.stringify(word.slice(0, 60));

function refuse(why: string): never {
  throw new BadPolicy(why);
}

class PolicyReader {
  readonly logs: VerifierKey[] = [];
  readonly witnesses: VerifierKey[] = [];
  quorum: Member | undefined;
  private readonly named = new Map<string, Member>([["none", NONE]]);
  private readonly grouped = new Set<string>();

  read([keyword = "", ...words]: string[]): void {
    const expect = (least: number, most: number, form: string): void => {
      if (words.length < least || words.length > most) refuse(`it must read \`${keyword} ${form}\``);
    };
    const [first = "", second = "", ...members] = words;
    if (keyword === "log") {
      expect(1, 2, "<key> [<url>]");
      this.addKey(this.logs, parseKey(first, KEY_TYPES.log) ?? refuse("the key is not one as /v1/log/key gives it"));
    } else if (keyword === "witness") {
      expect(2, 3, "<name> <key> [<url>]");
      const key = parseKey(second, KEY_TYPES.witness) ?? refuse(`the key must be ${WITNESS_KEY_FORM}`);
      this.addKey(this.witnesses, key);
      this.define(first, key);
    } else if (keyword === "group") {
      expect(3, Infinity, "<name> <a number, any or all> <members>");
      this.define(first, this.groupOf(second, members));
    } else if (keyword === "quorum") {
      expect(1, 1, "<name>");
      this.quorum = this.quorum ? refuse("there is a quorum already") : this.find(first);
    } else refuse(`${quoted(keyword)} is not log, witness, group or quorum`);
  }

  private addKey(keys: VerifierKey[], key: VerifierKey): void {
    if (keys.some(({ publicKey }) => isSame(publicKey, key.publicKey))) refuse("an earlier line has the same key");
    keys.push(key);
  }

  private define(name: string, member: Member): void {
    if (this.named.has(name)) refuse(`the name ${quoted(name)} is taken`);
    this.named.set(name, member);
  }

  private find(name: string): Member {
    return this.named.get(name) ?? refuse(`no earlier line defines ${quoted(name)}`);
  }

  private groupOf(threshold: string, names: string[]): Member {
    const members = names.map((name) => {
      if (name === "none") refuse("none cannot be a member");
      // Otherwise one witness could count twice.
      if (this.grouped.has(name)) refuse(`${quoted(name)} is a member already, and can be one only once`);
      this.grouped.add(name);
      return this.find(name);
    });
    const needs = threshold === "all" ? names.length : threshold === "any" ? 1 : Number(/^\d+$/.exec(threshold));
    if (needs < 1 || needs > names.length) refuse(`${quoted(threshold)} is not any, all, or 1 to ${names.length}`);
    return { needs, members };
  }
}

/** Throws `BadPolicy`, which names the line. Any line ending and any kind of space will do, as editors change them. */
export function parsePolicy(text: string): Policy {
  const reader = new PolicyReader();
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, line: line.trim() }))
    .filter(({ line }) => line !== "" && !line.startsWith("#"));
  if (lines.length > MAX_LINES) refuse(`it has over ${MAX_LINES} lines, besides comments`);
  for (const { number, line } of lines) {
    try {
      reader.read(line.split(/\s+/));
    } catch (error) {
      throw error instanceof BadPolicy ? new BadPolicy(`line ${number}: ${error.message}`) : error;
    }
  }
  const { logs, witnesses, quorum = refuse("it has no `quorum <name>` line") } = reader;
  return { logs, witnesses, quorum };
}

const isMet = (member: Member, signers: readonly VerifierKey[]): boolean =>
  "members" in member
    ? member.members.filter((each) => isMet(each, signers)).length >= member.needs
    : signers.includes(member);

const namesOf = (keys: readonly VerifierKey[]): string => keys.map(({ name }) => name).join(", ");

/** `detail` completes a sentence whose subject is the checkpoint. A policy that names no log leaves that to the caller. */
export async function judgeByPolicy(
  checkpoint: Checkpoint,
  { logs, witnesses, quorum }: Policy,
): Promise<{ ok: boolean; detail: string }> {
  if (logs.length > 0 && !(await isSignedBy(checkpoint, logs)))
    return { ok: false, detail: "is not signed by any log of the policy" };
  const signers = await cosigners(checkpoint, witnesses);
  const others = witnesses.filter((key) => !signers.includes(key));
  const forged = others.filter((key) => signatureOf(checkpoint, key));
  if (forged.length > 0) return { ok: false, detail: `has a false cosignature of ${namesOf(forged)}` };
  const signed = signers.length > 0 ? `is cosigned by ${namesOf(signers)}` : "is cosigned by no witness of the policy";
  if (isMet(quorum, signers)) return { ok: true, detail: `${signed}, which meets the policy` };
  return { ok: false, detail: `lacks the policy's quorum: it ${signed}. Missing: ${namesOf(others)}` };
}
