import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isBlank } from "../../domain/cards/parse.ts";
import { misused } from "../exit.ts";

interface Line {
  number: number;
  text: string;
}

/** The lines that are not blank, in batches as they arrive. An endless line is refused before it fills the memory. */
export async function* inputLines(input: AsyncIterable<Uint8Array>, maxCharacters: number): AsyncGenerator<Line[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = "";
  let endedInReturn = false;
  let count = 0;
  const numbered = (texts: string[]): Line[] =>
    texts.map((text) => ({ number: ++count, text })).filter(({ text }) => !isBlank(text));

  for await (const chunk of input) {
    // Windows PowerShell redirects to UTF-16, and says so with a byte-order mark.
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const text = decoder.decode(chunk, { stream: true });
    const texts = (unfinished + (endedInReturn ? text.replace(/^\n/, "") : text)).split(/\r\n|\r|\n/);
    endedInReturn = text.endsWith("\r");
    unfinished = texts.pop() ?? "";
    yield numbered(texts);
    if (unfinished.length > maxCharacters) throw misused(`line ${count + 1}: longer than ${maxCharacters} characters`);
  }
  yield numbered([unfinished + (decoder?.decode() ?? "")]);
}
