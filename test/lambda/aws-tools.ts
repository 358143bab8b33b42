import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const PRELOADS = ["clock.mjs", "../infra/plain-https.mjs"];

async function startDynamoDbLocal(tools) {
  const [jar, libraries] = ["DynamoDBLocal.jar", "DynamoDBLocal_lib"].map((name) =>
    join(tools, "dynamodb-local", name),
  );
  const options = [`-Djava.library.path=${libraries}`, "--class-path", `${jar}:${libraries}/*`];
  const java = spawn("java", [...options, here("DynamoDbLocal.java")], { stdio: ["pipe", "pipe", "inherit"] });
  for await (const line of createInterface(java.stdout)) {
    const [, port] = /^port (\d+)$/.exec(line) ?? [];
    if (!port) continue;
    java.stdout.resume();
    return { endpoint: `http://127.0.0.1:${port}`, stop: () => Promise.all([once(java, "exit"), java.stdin.end()]) };
  }
  throw new Error("DynamoDB Local did not start");
}

/** One instance of a function: AWS's runtime interface client on Node 24, fed by our side of Lambda's runtime API. */
async function startInstance(tools, { name, root, handler, env, memoryMb }) {
  const [skewFile, logFile] = ["skew", "log"].map((kind) => `${root}.${name}.${kind}`);
  const runtimeApi = new EventEmitter();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url.endsWith("/next")) return runtimeApi.emit("idle", response);
    response.writeHead(202).end();
    runtimeApi.emit("outcome", request.url.endsWith("/response") ? { result: JSON.parse(body) } : { error: body });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  writeFileSync(skewFile, "0");
  const log = openSync(logFile, "w");
  const client = join(tools, "runtime-client/node_modules/aws-lambda-ric/index.mjs");
  const child = spawn(join(tools, "node/bin/node"), [...PRELOADS.flatMap((file) => ["--import", here(file)]), client], {
    cwd: root,
    stdio: ["ignore", log, log],
    env: {
      ...env,
      _HANDLER: handler,
      AWS_EXECUTION_ENV: "AWS_Lambda_nodejs24.x",
      AWS_LAMBDA_RUNTIME_API: `127.0.0.1:${server.address().port}`,
      AWS_LAMBDA_FUNCTION_NAME: name,
      AWS_LAMBDA_FUNCTION_VERSION: "$LATEST",
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(memoryMb),
      AWS_LAMBDA_LOG_GROUP_NAME: name,
      AWS_LAMBDA_LOG_STREAM_NAME: name,
      CLOCK_SKEW_FILE: skewFile,
    },
  });
  const exited = once(child, "exit").then(() => [{ error: `It exited. ${readFileSync(logFile, "utf8")}` }]);
  let idle = once(runtimeApi, "idle");
  let logged = 0;

  async function run({ event, now, timeoutMs }) {
    const [waiting] = await Promise.race([idle, exited]);
    if (waiting.error) return { ...waiting, printed: [] };
    idle = once(runtimeApi, "idle");
    writeFileSync(`${skewFile}.new`, String(now - Date.now()));
    renameSync(`${skewFile}.new`, skewFile);
    const answered = once(runtimeApi, "outcome");
    waiting.writeHead(200, {
      "content-type": "application/json",
      "lambda-runtime-aws-request-id": randomUUID(),
      "lambda-runtime-deadline-ms": String(now + timeoutMs),
      "lambda-runtime-invoked-function-arn": `arn:aws:lambda:${env.AWS_REGION}:111111111111:function:${name}`,
    });
    waiting.end(JSON.stringify(event));
    const [outcome] = await Promise.race([answered, exited]);
    const lines = readFileSync(logFile, "utf8").split("\n").slice(logged, -1);
    logged += lines.length;
    return { ...outcome, printed: lines };
  }

  // An instance takes one event at a time.
  let last = Promise.resolve();
  return {
    invoke(invocation) {
      last = last.then(() => run(invocation));
      return last;
    },
    async stop() {
      child.kill();
      await exited;
      server.closeAllConnections();
      server.close();
    },
  };
}

/** AWS's own programs, from the folder that .ci/install-lambda-tools fills. */
export const awsTools = (tools) => ({
  startDatabase: () => startDynamoDbLocal(tools),
  startInstance: (fn) => startInstance(tools, fn),
});
