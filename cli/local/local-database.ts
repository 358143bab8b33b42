import { type Database, openDatabase } from "../../functions/store/database.ts";
import type { TableNames } from "../../functions/store/tables.ts";

const LOCAL_TABLES: TableNames = { events: "croupier-events", state: "croupier-state" };

/** Every setting is given, so that the SDK never looks for a profile or for real credentials. */
export function localDatabase(endpoint: string, tables: TableNames = LOCAL_TABLES): Database {
  // The pinned SDK supports Node 20, so its notice about later releases is no concern of the user's.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const db = openDatabase(tables, {
    endpoint,
    region: "local",
    credentials: { accessKeyId: "local", secretAccessKey: "local" },
    defaultsMode: "standard",
    retryMode: "standard",
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    accountIdEndpointMode: "disabled",
  });
  // The engine keeps every ClientRequestToken and slows as they pile up. Command ids already make a resend safe.
  db.client.middlewareStack.add(
    (next, { commandName }) =>
      (args) => {
        if (commandName !== "TransactWriteItemsCommand") return next(args);
        const request = args.request as { body: string | Uint8Array };
        const body = typeof request.body === "string" ? request.body : new TextDecoder().decode(request.body);
        request.body = body.replace(/,"ClientRequestToken":"[\w-]+"|"ClientRequestToken":"[\w-]+",/, "");
        return next(args);
      },
    { step: "build", priority: "high", name: "withoutClientRequestToken" },
  );
  return { ...db, unmetered: true };
}
