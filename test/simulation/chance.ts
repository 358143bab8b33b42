import { createCipheriv, createHash } from "node:crypto";

const BLOCK_BYTES = 4096;

/** Every choice of a run, drawn from the AES key stream of its seed. */
export function chanceOf(seed) {
  const key = createHash("sha256").update(String(seed)).digest();
  const stream = createCipheriv("aes-256-ctr", key, Buffer.alloc(16));
  let block = Buffer.alloc(0);

  function bytes(count) {
    if (block.length < count) block = stream.update(Buffer.alloc(Math.max(count, BLOCK_BYTES)));
    const taken = block.subarray(0, count);
    block = block.subarray(count);
    return taken;
  }
  const fraction = () => bytes(4).readUInt32BE() / 2 ** 32;
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));

  return {
    bytes,
    between,
    odds: (probability) => fraction() < probability,
    pick: (choices) => choices[between(0, choices.length - 1)],
    /** One of an object's keys, each as likely as its value says. */
    weighted(weights) {
      const entries = Object.entries(weights);
      let left = fraction() * entries.reduce((sum, [, weight]) => sum + weight, 0);
      for (const [name, weight] of entries) {
        left -= weight;
        if (left < 0) return name;
      }
      throw new Error("No choice has any weight");
    },
    shuffled: (items) =>
      items
        .map((item) => [fraction(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}
