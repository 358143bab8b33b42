import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

const pathOf = (page) => fileURLToPath(new URL(`../../docs/${page}`, import.meta.url));

export const manualPage = (page) => readFileSync(pathOf(page), "utf8");

export const code = (text) => `\`${text}\``;

export const table = (head, rows) =>
  [`| ${head.join(" | ")} |`, `${"|---".repeat(head.length)}|`, ...rows.map((row) => `| ${row.join(" | ")} |`)].join(
    "\n",
  );

/** Fails if the page is not what the code gives. `vitest -u` writes it. */
export const expectGenerated = (page, ...parts) =>
  expect(`<!-- Generated: see contributing/testing.md. -->\n${parts.join("\n\n")}\n`).toMatchFileSnapshot(pathOf(page));
