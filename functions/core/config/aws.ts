import * as z from "zod";
import { isRole } from "../http/roles.ts";
import { shortName } from "./addresses.ts";

const TRIAL_STAGE = "trial";
const TRIAL_LOCK = { days: 1, mode: "governance" } as const;

const word = z.string().regex(/^\S+$/, "must be one word");
const tableName = z.string().regex(/^[\w.-]{3,255}$/, "must be a table's name");

const throttle = (rate: number, burst: number) =>
  z.strictObject({ rate: z.int().positive().default(rate), burst: z.int().positive().default(burst) }).prefault({});

/** What a new on-demand table has already. DynamoDB refuses less. */
const LEAST_WARM = { reads: 12_000, writes: 4000 };
const warmth = z.strictObject({
  reads: z.int().min(LEAST_WARM.reads).default(LEAST_WARM.reads),
  writes: z.int().min(LEAST_WARM.writes).default(LEAST_WARM.writes),
});

/** The gateway takes 50 audiences, and Cognito 100 scopes. The stack has two of each already. */
const MOST = { clients: 48, roles: 98 };

const machineClients = z
  .record(shortName, z.array(z.string().refine(isRole, "must be a role, as auditor or platform:acme:auditor")).min(1))
  .refine((clients) => Object.keys(clients).length <= MOST.clients, `must be at most ${MOST.clients}`)
  .refine(
    (clients) => new Set(Object.values(clients).flat()).size <= MOST.roles,
    `must have at most ${MOST.roles} different roles`,
  );

/** What only the CDK app reads. It is part of the config so that `croupier serve` refuses the same mistakes. */
export const awsConfig = z
  .strictObject({
    stage: z
      .string()
      .regex(/^[a-z][a-z0-9]{0,19}$/, "must be up to 20 small letters and digits, starting with a letter")
      .default(TRIAL_STAGE),
    /** How long Object Lock keeps each archived commit. In `compliance` mode no one can shorten that. */
    archive: z
      .strictObject({ days: z.int().min(1).max(36_500), mode: z.enum(["governance", "compliance"]) })
      .optional(),
    /** The operator's own issuer of staff tokens. Without it, the stack makes a Cognito user pool. */
    oidc: z
      .strictObject({
        issuer: z.string().refine((url) => url.startsWith("https://") && URL.canParse(url), "must be an https:// URL"),
        audiences: z.array(word).min(1).max(50),
        /** The back office's public client. */
        clientId: word,
        /** The scope that people's access tokens carry. It grants no role. */
        scope: word.refine(
          (scope) => !scope.startsWith("croupier/") || !isRole(scope.slice("croupier/".length)),
          "must not be a role's scope",
        ),
        /** The issuer's other origins, if its token endpoint is not on its own. */
        origins: z.array(z.string().regex(/^https:\/\/[\w.:-]+$/, "must be an https:// origin")).default([]),
      })
      .optional(),
    /** Clients of the stack's own Cognito pool, each with its roles. */
    machineClients: machineClients.default({}),
    domain: z
      .strictObject({
        name: z.string().regex(/^([a-z0-9-]+\.)+[a-z0-9-]+$/, "must be a host name, such as play.casino.example"),
        certificateArn: z
          .string()
          .regex(/^arn:aws:acm:us-east-1:\d{12}:certificate\/\S+$/, "must be the ARN of a certificate in us-east-1"),
      })
      .optional(),
    /** Requests a second, on each route. The burst is the whole quota of an account in AWS's smaller regions. */
    throttle: throttle(1000, 1250),
    /** The same for the routes that a casino's platform signs, which anyone can reach without a token. */
    platformThrottle: throttle(100, 500),
    /** Units a second that each is ready for at once. AWS charges for a rise, and never lowers it. */
    warmThroughput: z.strictObject({ events: warmth, timeIndex: warmth, state: warmth }).partial().default({}),
    /** By function, the copies that are kept for it alone, which are also the most that it may run. */
    reservedConcurrency: z.record(z.string(), z.int().positive()).default({}),
    alarmEmail: z
      .string()
      .regex(/^[^\s@]+@[^\s@]+$/, "must be an e-mail address")
      .optional(),
    latencyAlarmMs: z.int().positive().default(1000),
    rotationDays: z.int().min(7).max(365).default(90),
    /** Tables restored from a backup, for the functions to use in place of the stack's own. */
    restored: z
      .strictObject({
        eventsStreamArn: z
          .string()
          .regex(/^arn:[\w-]+:dynamodb:[\w-]+:\d{12}:table\/[\w.-]+\/stream\/\S+$/, "must be a table stream's ARN"),
        stateTable: tableName,
      })
      .optional(),
  })
  .refine(({ stage, archive }) => archive !== undefined || stage === TRIAL_STAGE, {
    path: ["archive"],
    error: `is required on any stage but "${TRIAL_STAGE}". Ten years is {"days": 3653, "mode": "compliance"}`,
  })
  .refine(({ oidc, machineClients }) => !oidc || Object.keys(machineClients).length === 0, {
    path: ["machineClients"],
    error: "cannot be given with oidc. Register them with your own issuer",
  })
  .transform(({ archive = TRIAL_LOCK, ...settings }) => ({ ...settings, archive }));

export type AwsConfig = z.output<typeof awsConfig>;
