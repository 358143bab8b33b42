import type { Command } from "commander";

export function addBooksCommands(_program: Command): void {}
