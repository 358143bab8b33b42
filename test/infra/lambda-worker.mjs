// One Lambda instance: loads a bundle under this thread's environment, and runs an event for each message.
import { parentPort, workerData } from "node:worker_threads";
import "./plain-https.mjs";

const printed = [];
for (const output of [process.stdout, process.stderr]) output.write = (text) => printed.push(String(text)) > 0;
let skewMs = 0;
const realNow = Date.now;
Date.now = () => realNow() + skewMs;
const handler = (await import(workerData.file))[workerData.name];

parentPort.on("message", async ({ event, port, now, timeoutMs }) => {
  skewMs = now - realNow();
  const context = { awsRequestId: "test", getRemainingTimeInMillis: () => now + timeoutMs - Date.now() };
  const outcome = await handler(event, context).then(
    (result) => ({ result }),
    (error) => ({ error: error.stack }),
  );
  port.postMessage({ ...outcome, printed: printed.splice(0) });
  port.close();
});
