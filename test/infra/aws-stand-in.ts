import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { dynamoRequests } from "./policies.ts";
import { REGION } from "./synthesize.ts";

const json = (status, value) => ({ status, body: JSON.stringify(value) });
const DENIED = json(400, { __type: "AccessDeniedException", message: "The policy does not allow this" });

function s3Action(method, query) {
  if (method === "DELETE") return query.has("uploadId") ? "s3:AbortMultipartUpload" : "s3:DeleteObject";
  return method === "GET" || method === "HEAD" ? "s3:GetObject" : "s3:PutObject";
}

/**
 * One loopback address for all that the functions call: DynamoDB is the local engine, and S3 and Secrets Manager are
 * in memory. The access key's id says who is calling, and `allows` whether they may.
 */
export async function startAwsStandIn({ engine, secrets, allows }) {
  const calls = [];
  const objects = new Map();
  const stream = [];

  function check(caller, requests) {
    const judged = requests.map((request) => ({ caller, ...request, allowed: allows(caller, request) }));
    calls.push(...judged);
    return judged.every(({ allowed }) => allowed);
  }

  async function dynamo(headers, body) {
    const { authorization, "x-amz-target": target, "x-amz-date": date, "content-type": type } = headers;
    const forwarded = { authorization, "x-amz-target": target, "x-amz-date": date, "content-type": type };
    const answer = await fetch(engine, { method: "POST", headers: forwarded, body });
    const puts = answer.ok ? (JSON.parse(body).TransactItems ?? []).flatMap(({ Put }) => Put?.Item ?? []) : [];
    for (const NewImage of puts.filter((item) => item.stream && item.version)) {
      const Keys = { stream: NewImage.stream, version: NewImage.version };
      const ApproximateCreationDateTime = Math.floor(Number(NewImage.at.N) / 1000);
      stream.push({
        eventName: "INSERT",
        dynamodb: { Keys, NewImage, ApproximateCreationDateTime, SequenceNumber: String(stream.length + 1) },
      });
    }
    return { status: answer.status, body: await answer.text() };
  }

  function s3(caller, { method, url, headers }, body) {
    const { pathname, searchParams } = new URL(url, "http://s3");
    const path = decodeURIComponent(pathname.slice(1));
    const action = s3Action(method, searchParams);
    if (!check(caller, [{ action, resource: `arn:aws:s3:::${path}` }]))
      return { status: 403, body: "<Error><Code>AccessDenied</Code></Error>" };
    if (method === "PUT") objects.set(path, { body, headers });
    if (!objects.has(path)) return { status: 404, body: "<Error><Code>NoSuchKey</Code></Error>" };
    return { status: 200, body: method === "GET" ? objects.get(path).body : "" };
  }

  async function answer(request) {
    const body = await buffer(request);
    const [, caller] = /Credential=(\w+)/.exec(request.headers.authorization ?? request.url) ?? [];
    const [service, operation] = request.headers["x-amz-target"]?.split(".") ?? [];
    if (!service) return s3(caller, request, body);
    const input = JSON.parse(body);
    if (service !== "secretsmanager")
      return check(caller, dynamoRequests(operation, input)) ? dynamo(request.headers, body) : DENIED;
    if (!check(caller, [{ action: `secretsmanager:${operation}`, resource: input.SecretId }])) return DENIED;
    return json(200, await secrets[operation](input));
  }

  const server = createServer(async (request, response) => {
    const { status, body } = await answer(request).catch(({ type, message }) =>
      json(400, { __type: type ?? "ValidationException", message }),
    );
    response.sendDate = false;
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    calls,
    objects,
    /** The commits written, as Lambda would hand them to the stream's readers. */
    stream,
    /** Leaves the SDK no reason to look for a profile, for credentials or for AWS. */
    environmentOf: (caller) => ({
      AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: caller,
      AWS_SECRET_ACCESS_KEY: "dummy",
      AWS_PROFILE: undefined,
      AWS_CONFIG_FILE: "/dev/null",
      AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
