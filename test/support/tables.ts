import { unpacked } from "../../functions/store/commit-item.ts";
import { collect, scan as scanTable } from "../../functions/store/database.ts";

/** Every item of the `events` or the `state` table. Commits are unpacked, so that their text can be searched and edited. */
export async function scan(db, table) {
  const items = await collect(scanTable(db, table));
  return table === "events" ? items.map(unpacked) : items;
}

/** Runs `meddle` once, in place of the next transaction. It gets a function that sends the real one. */
export function onNextWrite(db, meddle) {
  const send = db.client.send;
  db.client.send = (command, ...rest) => {
    if (!command.input.TransactItems) return send.call(db.client, command, ...rest);
    db.client.send = send;
    return meddle(() => send.call(db.client, command, ...rest));
  };
}

/** Returns a way to ask whether the engine has answered every call, those of the pushes behind a command included. */
export function idleness(db) {
  let underWay = 0;
  const count = (next) => (args) => {
    underWay++;
    return next(args).finally(() => underWay--);
  };
  db.client.middlewareStack.add(count, { step: "initialize" });
  return async () => {
    // Work that has just had one answer makes its next call before this.
    await new Promise(setImmediate);
    return underWay === 0;
  };
}
