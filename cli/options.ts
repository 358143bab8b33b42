import { type Command, InvalidArgumentError, Option } from "commander";

export const dataOption = (): Option => new Option("--data <dir>", "the data folder").default(".croupier");
export const jsonOption = (): Option => new Option("--json", "print for programs");

/** Also reads `1,000,000`, `1_000_000` and `1e6`. */
export const countUpTo =
  (most: number) =>
  (text: string): number => {
    const count = /^(\d+(e\d+)?|\d{1,3}([,_]\d{3})+)$/i.test(text) ? Number(text.replace(/[,_]/g, "")) : 0;
    if (count >= 1 && count <= most) return count;
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most.toLocaleString("en-US")}.`);
  };

function httpUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError("It must start with http:// or https://.");
  return text.replace(/\/+$/, "");
}

/** The docs' examples end in /v1, which the client adds itself. */
export const apiUrl = (text: string): string => httpUrl(text.trim()).replace(/\/v1$/, "");

export const endpointOption = (): Option =>
  new Option("--dynamodb-endpoint <url>", "use the tables at this local DynamoDB, not the built-in engine").argParser(
    httpUrl,
  );

export interface ServerOptions {
  url?: string;
  token?: string;
  data: string;
  json?: boolean;
}

/** For commands that call a server's staff routes. */
export function withServerOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--url <url>", "the API (default: the server running on --data)")
        .env("CROUPIER_URL")
        .argParser(apiUrl),
    )
    .addOption(new Option("--token <jwt>", "a staff token (default: a local one from --data)").env("CROUPIER_TOKEN"))
    .addOption(dataOption())
    .addOption(jsonOption());
}

export interface TableOptions {
  data: string;
  config?: string;
  dynamodbEndpoint?: string;
  aws?: boolean;
  json?: boolean;
}

/** For commands that work on the tables directly. */
export function withTableOptions(command: Command): Command {
  return command
    .addOption(dataOption())
    .option("--config <file>", "the JSON config (default: the one that --data was last served with)")
    .addOption(endpointOption())
    .addOption(
      new Option(
        "--aws",
        "use a deployed stack, through your AWS credentials and the functions' environment variables",
      ).conflicts(["dynamodbEndpoint", "config"]),
    )
    .addOption(jsonOption());
}
