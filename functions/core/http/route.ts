import type { RouteConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import type { Refusal, RefusalCode } from "../../../domain/refusal.ts";
import type { IdempotencyKey, Sender } from "../commands/execute.ts";
import type { Session } from "../keys/sessions.ts";
import type { Runtime } from "../runtime.ts";
import type { ErrorForm } from "./problem.ts";
import type { PlatformRole, Role } from "./roles.ts";
import type { Scope, Scoping } from "./scope.ts";

/** Anyone, a casino's platform that signs its request, a player with a session token, or staff with one of these roles. */
export type Access = "public" | "platform" | "player" | readonly Role[];

export interface Staff {
  kind: "staff";
  id: string;
}

export interface StaffCaller extends Staff {
  /** Those held for the whole deployment. */
  roles: Role[];
  /** Those held for one platform alone, by its name. */
  platformRoles: Record<string, PlatformRole[]>;
  /** Where the caller has one of the roles that this route needs. */
  scope: Scope;
}

export type Caller<A extends Access = Access> = A extends "public" | "platform"
  ? null
  : A extends "player"
    ? Session
    : StaffCaller;

export interface Request<A extends Access = Access, Params = unknown, Query = unknown, Body = unknown> {
  caller: Caller<A>;
  params: Params;
  query: Query;
  body: Body;
  idempotencyKey: IdempotencyKey | undefined;
  /** The bearer token, unchecked, for a public route that tells a player more. */
  token: string | undefined;
  /** When the request reached the gateway. */
  receivedAt: number;
}

/** An answer that is not JSON. */
export interface Raw {
  raw: {
    body: string | Uint8Array;
    type: string;
    cacheControl?: string;
    fileName?: string;
    headers?: Record<string, string>;
  };
}

export const raw = (answer: Raw["raw"]): Raw => ({ raw: answer });

/** A feature's or a game's additions to the OpenAPI document. They hold for the whole document. */
export interface Glossary {
  /**
   * A shape inside another is named after the first place where it is met, as `TableSeat` for an item of `Table.seats`.
   * These replace such names where they mislead or run long. Generated clients use them, so a released one must stay.
   */
  names?: Record<string, string>;
  /** Descriptions, as `query limit` or by the part of the path that ends with the parameter, as `/rounds/{id}`. */
  parameters?: Record<string, string>;
  /** Descriptions, by a field's name where it means the same everywhere, and else as `Schema.field`. */
  fields?: Record<string, string>;
  /** The requests that Croupier sends, which OpenAPI calls webhooks. */
  callbacks?: readonly RouteConfig[];
}

/** What only the OpenAPI document reads of a route. */
export interface Described {
  summary: string;
  /** Its heading in the API reference. `underTopic` gives one to a whole list. */
  topic?: string;
  /** The class names that generated clients use. A shape that several routes share is named at one of them. */
  names?: { body?: string; answer?: string };
  /** Its errors, beyond those that follow from its method, path and access. */
  refuses?: readonly RefusalCode[];
  /** What it answers in place of JSON, or with `csv` beside it. */
  media?: "text" | "html" | "bytes" | "csv";
  /** One route of a feature gives it. Import a long one only here, so that no cold start loads it. */
  glossary?(): Glossary | Promise<Glossary>;
}

/** The router, the OpenAPI document, the local gateway and CDK all read these. */
export interface RouteOf<
  A extends Access,
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Answer extends z.ZodType,
> extends Described {
  method: "GET" | "POST";
  /** In API Gateway's notation, as `/v1/rounds/{id}`. */
  path: string;
  access: A;
  /** Without it, a staff route is closed to a casino's own staff. */
  scoped?: Scoping;
  /** The roles that a casino's own staff need, if they differ from `access`. */
  platformAccess?: readonly PlatformRole[];
  params?: Params;
  query?: Query;
  /** A POST without one takes only `{}`. */
  body?: Body;
  /** Only the compiler and the OpenAPI document read it, so a game's is `z.lazy`, which spares a cold start. */
  answer: Answer;
  status?: 200 | 202;
  /** Sends an ETag, and 304 to a client that already has the answer. */
  polled?: boolean;
  /** For a polled route: how to tell that the answer is unchanged without making it. */
  version?: {
    /** `text` changes whenever the answer does, and holds only `until` a clock runs out. */
    of(answer: z.output<Answer>): { text: string; until: number | null };
    /** The present text, or null if it takes the answer to tell. */
    now(
      request: Request<A, z.output<Params>, z.output<Query>, z.output<Body>>,
      runtime: Runtime,
    ): Promise<string | null>;
  };
  /** Whether the token of a link to one round may call it, for that round. */
  roundLink?: boolean;
  /** For a platform's route: its protocol, and the header that carries the signature. */
  signed?: { protocol: string; header: string; description: string };
  /** The form of its errors, if not the usual one. */
  errors?: ErrorForm;
  /** For a platform's route: checks the signature over the body's exact bytes, before anything is made of them. */
  authenticate?(
    request: { params: Record<string, string | undefined>; headers: Record<string, string | undefined>; bytes: Buffer },
    runtime: Runtime,
  ): Promise<Refusal | null>;
  handle(
    request: Request<A, z.output<Params>, z.output<Query>, z.output<Body>>,
    runtime: Runtime,
  ): Promise<z.output<Answer> | Raw | Refusal>;
}

export type Route = RouteOf<Access, z.ZodObject, z.ZodObject, z.ZodType, z.ZodType>;

/** A member of staff as the sender of a command. */
export const staffSender = ({ caller, idempotencyKey }: Request<readonly Role[]>): Sender & { actor: Staff } => ({
  actor: caller,
  idempotencyKey,
});

export const NO_FIELDS = z.strictObject({});

/** Checks a handler against its schemas. */
export function route<
  const A extends Access,
  Answer extends z.ZodType,
  Params extends z.ZodObject = typeof NO_FIELDS,
  Query extends z.ZodObject = typeof NO_FIELDS,
  Body extends z.ZodType = typeof NO_FIELDS,
>(definition: RouteOf<A, Params, Query, Body, Answer>): Route {
  return definition as unknown as Route;
}

export const underTopic = (topic: string, routes: readonly Route[]): Route[] =>
  routes.map((each) => ({ topic, ...each }));

export const routeKey = ({ method, path }: Route): string => `${method} ${path}`;
