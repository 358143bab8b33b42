// The Merkle tree of RFC 6962. Sizes pass 2^32, so there are no bit operations here.
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";

export type Hash = Uint8Array;
export const HASH_BYTES = 32;

export const EMPTY_ROOT: Hash = sha256(new Uint8Array());

export const leafHash = (entry: Uint8Array): Hash => sha256(concatBytes(Uint8Array.of(0), entry));
export const nodeHash = (left: Hash, right: Hash): Hash => sha256(concatBytes(Uint8Array.of(1), left, right));

export const isSame = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

/** The leaves from `from` up to, but without, `to`. */
export type Subtree = readonly [from: number, to: number];

/** Gives the hash of any subtree of one tree. */
export type Hashes = (subtree: Subtree) => Promise<Hash>;

/** The left half has the largest power of two that is less than the size. */
export function halves([from, to]: Subtree): [Subtree, Subtree] {
  let left = 1;
  while (left * 2 < to - from) left *= 2;
  return [
    [from, from + left],
    [from + left, to],
  ];
}

/** The root over hashes that lie one after another. */
export function rootOver(hashes: Uint8Array): Hash {
  if (hashes.length <= HASH_BYTES) return hashes.length === 0 ? EMPTY_ROOT : hashes;
  const [[, middle]] = halves([0, hashes.length / HASH_BYTES]);
  return nodeHash(rootOver(hashes.subarray(0, middle * HASH_BYTES)), rootOver(hashes.subarray(middle * HASH_BYTES)));
}

/** From the leaf's sibling up. */
function siblingsOf(index: number, size: number): Subtree[] {
  const siblings: Subtree[] = [];
  for (let within: Subtree = [0, size]; within[1] - within[0] > 1; ) {
    const [left, right] = halves(within);
    siblings.unshift(index < left[1] ? right : left);
    within = index < left[1] ? left : right;
  }
  return siblings;
}

export const inclusionPath = (hashes: Hashes, index: number, size: number): Promise<Hash[]> =>
  Promise.all(siblingsOf(index, size).map(hashes));

export interface TreeHead {
  size: number;
  root: Hash;
}

export function isIncluded(entry: Uint8Array, index: number, path: readonly Hash[], { size, root }: TreeHead): boolean {
  const siblings = siblingsOf(index, size);
  if (index >= size || siblings.length !== path.length) return false;
  const reached = path.reduce(
    (hash, sibling, step) => ((siblings[step]?.[0] ?? 0) > index ? nodeHash(hash, sibling) : nodeHash(sibling, hash)),
    leafHash(entry),
  );
  return isSame(reached, root);
}

/** The roots that one tree has at two of its sizes. The earlier size is above 0, and not above the later. */
export function rootsAt(hashes: Hashes, earlierSize: number, laterSize: number): Promise<[earlier: Hash, later: Hash]> {
  async function roots(subtree: Subtree): Promise<[earlier: Hash, later: Hash]> {
    if (subtree[1] === earlierSize) return hashes(subtree).then((hash) => [hash, hash]);
    const [left, right] = halves(subtree);
    if (earlierSize <= left[1]) {
      const [[before, after], added] = await Promise.all([roots(left), hashes(right)]);
      return [before, nodeHash(after, added)];
    }
    const [shared, [before, after]] = await Promise.all([hashes(left), roots(right)]);
    return [nodeHash(shared, before), nodeHash(shared, after)];
  }
  return roots([0, laterSize]);
}

/** The subtrees whose hashes show, from the bottom up, that a tree extends its own first leaves. */
function consistencySubtrees(earlierSize: number, within: Subtree): Subtree[] {
  // The earlier tree's own root is left out, since whoever checks the proof has it.
  if (within[1] === earlierSize) return within[0] === 0 ? [] : [within];
  const [left, right] = halves(within);
  const [inner, sibling] = earlierSize <= left[1] ? [left, right] : [right, left];
  return [...consistencySubtrees(earlierSize, inner), sibling];
}

/** The earlier size is not above the later. */
export const consistencyPath = (hashes: Hashes, earlierSize: number, laterSize: number): Promise<Hash[]> =>
  Promise.all((earlierSize === 0 ? [] : consistencySubtrees(earlierSize, [0, laterSize])).map(hashes));

/** Whether `later` starts with all of `earlier`. `hashes` need no trust, since both roots are made from the same ones. */
export async function isExtension(hashes: Hashes, earlier: TreeHead, later: TreeHead): Promise<boolean> {
  if (earlier.size > later.size) return false;
  if (earlier.size === 0) return isSame(earlier.root, EMPTY_ROOT);
  const [before, after] = await rootsAt(hashes, earlier.size, later.size);
  return isSame(before, earlier.root) && isSame(after, later.root);
}
