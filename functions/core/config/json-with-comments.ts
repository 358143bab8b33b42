import { getNodeValue, type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";

const OPTIONS = { allowTrailingComma: true };
const MAX_DEPTH = 16;

const CAUSES: Readonly<Record<string, string>> = {
  InvalidSymbol: 'this is not JSON. Put names and text in straight double quotes ("), and start a comment with //',
  InvalidNumberFormat: "a number is not written as JSON has it",
  UnexpectedEndOfNumber: "a number is cut short",
  PropertyNameExpected: "a setting's name is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing before this",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the closing }",
  UnexpectedEndOfComment: "a comment is not closed with */",
  UnexpectedEndOfString: "the text does not end on its line. Close the quotes, or write a line break as \\n",
  InvalidEscapeCharacter: "a backslash in text must be written as \\\\",
};

/** Reads JSON as people type it, with comments and last commas. An error names the line, and never quotes a value. */
export function parseJsonWithComments(text: string): unknown {
  const fail = (line: number, column: number, cause: string): never => {
    throw new SyntaxError(`line ${line + 1}, column ${column + 1}: ${cause}`);
  };
  /** For each object or list that is open, the names that it has so far. */
  const open: Set<string>[] = [];
  const begin = (_offset: number, _length: number, line: number, column: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) fail(line, column, `this is nested over ${MAX_DEPTH} deep`);
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, _offset, _length, line, column) {
        // The second would silently replace the first.
        if (open.at(-1)?.has(name)) fail(line, column, `${JSON.stringify(name)} is given twice`);
        open.at(-1)?.add(name);
      },
      onError: (code, _offset, _length, line, column) =>
        fail(line, column, CAUSES[printParseErrorCode(code)] ?? "there is a character that JSON does not allow"),
    },
    OPTIONS,
  );
  return getNodeValue(parseTree(text, [], OPTIONS) as Node);
}
