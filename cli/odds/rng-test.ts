import { randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { MAX_HAND_CHARACTERS, parseCards } from "../../domain/cards/parse.ts";
import { SHUFFLE_ALGORITHM, seededBytes, shuffle } from "../../domain/fairness/shuffle.ts";
import { seedSeries } from "../../domain/odds/seed-series.ts";
import { CONFIDENCE, ShuffleTester, SIGNIFICANCE } from "../../domain/odds/shuffle-tests.ts";
import { failed, misused, refusingBadInput } from "../exit.ts";
import { grouped } from "../output/format.ts";
import { columns, paragraphs, print, write } from "../output/print.ts";
import { repeatWithProgress } from "../output/progress.ts";
import { inputLines } from "./input-lines.ts";

interface RngTestOptions {
  shuffles: number;
  seed?: string;
  raw?: "decks" | "bytes" | true;
  input?: string;
  json?: boolean;
}

/** Two HMAC blocks. Nearly every shuffle reads no more of its random stream than that. */
const BYTES_PER_SEED = 64;
const SHUFFLES_PER_WRITE = 256;

function rawOutput(serverSeed: string, { raw, json }: RngTestOptions): Uint8Array {
  if (raw === "bytes") return Uint8Array.from({ length: BYTES_PER_SEED }, seededBytes(serverSeed, [""]));
  const deck = shuffle(serverSeed, [""]);
  return Buffer.from(`${json ? JSON.stringify({ serverSeed, deck }) : deck.join(" ")}\n`);
}

async function writeRaw(nextSeed: () => string, options: RngTestOptions): Promise<void> {
  if (options.raw === "bytes" && (options.json || process.stdout.isTTY)) {
    throw misused("--raw bytes writes binary. Send it to a file or a pipe, without --json");
  }
  for (let left = options.shuffles; left > 0; left -= SHUFFLES_PER_WRITE) {
    const length = Math.min(left, SHUFFLES_PER_WRITE);
    await write(Buffer.concat(Array.from({ length }, () => rawOutput(nextSeed(), options))));
  }
}

async function addDecks(tester: ShuffleTester, path: string): Promise<void> {
  try {
    for await (const lines of inputLines(path === "-" ? process.stdin : createReadStream(path), MAX_HAND_CHARACTERS)) {
      for (const { number, text } of lines) refusingBadInput(() => tester.add(parseCards(text)), `line ${number}: `);
    }
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? misused(`Cannot read ${path}: ${error.message}`) : error;
  }
}

export async function rngTest(options: RngTestOptions): Promise<void> {
  const { seed, input } = options;
  const nextSeed = seed === undefined ? () => randomBytes(32).toString("hex") : seedSeries(seed);
  if (options.raw) return writeRaw(nextSeed, options);

  const tester = new ShuffleTester();
  if (input !== undefined) await addDecks(tester, input);
  else await repeatWithProgress(options.shuffles, "shuffles", () => tester.add(shuffle(nextSeed(), [""])));

  const tests = refusingBadInput(() => tester.results());
  const failures = tests.filter((test) => !test.ok).map((test) => test.name);
  const source = input ?? SHUFFLE_ALGORITHM;
  const { shuffles } = tester;
  const result = {
    source,
    seed: seed ?? null,
    shuffles,
    confidence: CONFIDENCE,
    significance: SIGNIFICANCE,
    ok: failures.length === 0,
    tests,
  };
  const title = `${grouped(shuffles)} decks from ${source === "-" ? "standard input" : source}. Together they are judged at ${100 * CONFIDENCE}% confidence, so a test fails when p is under ${SIGNIFICANCE.toPrecision(3)}.`;
  const rows = tests.map(({ name, statistic, expected, pValue, ok }) => [
    name,
    statistic.toFixed(5),
    expected.toFixed(5),
    pValue.toPrecision(3),
    ok ? "pass" : "FAIL",
  ]);
  print(options.json, result, () => paragraphs(title, columns([["Test", "Statistic", "Expected", "p", ""], ...rows])));
  if (failures.length > 0) throw failed(`The shuffle failed: ${failures.join(", ")}`);
}
