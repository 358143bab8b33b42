import { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { present } from "../../domain/invariant.ts";
import { downloadHeaders, type FileStore, LINK_SECONDS } from "./file-store.ts";

const TIMEOUTS = { connectionTimeout: 3000, requestTimeout: 20_000, throwOnRequestTimeout: true };

async function contentOf(client: S3Client, Bucket: string, Key: string): Promise<Uint8Array> {
  const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
  return present(Body, `the content of ${Key}`).transformToByteArray();
}

async function* keysUnder(
  client: S3Client,
  Bucket: string,
  Prefix: string,
  StartAfter?: string,
): AsyncGenerator<string> {
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix, StartAfter }))
    yield* Contents.flatMap(({ Key }) => Key ?? []);
}

export function s3Bucket(Bucket: string): FileStore {
  const client = new S3Client({
    // An endpoint of one's own has no host name for each bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL),
    // The manifest carries a SHA-256 of every file.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: TIMEOUTS,
  });
  return {
    async put(Key, content, ContentLength) {
      const Body = Readable.from(content, { objectMode: false });
      const upload = new AbortController();
      Body.once("error", (error) => upload.abort(error));
      await client.send(new PutObjectCommand({ Bucket, Key, Body, ContentLength }), { abortSignal: upload.signal });
    },
    get: (Key) => contentOf(client, Bucket, Key),
    async remove(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }));
    },
    list: (Prefix) => keysUnder(client, Bucket, Prefix),
    link(Key, name?: string) {
      const { type, disposition } = downloadHeaders(name ?? Key);
      const download = { Bucket, Key, ResponseContentType: type, ResponseContentDisposition: disposition };
      return getSignedUrl(client, new GetObjectCommand(download), { expiresIn: LINK_SECONDS });
    },
  };
}

/** Puts files into a bucket under Object Lock, which refuses an upload without a checksum. */
export function lockedBucket(Bucket: string): (key: string, body: Uint8Array) => Promise<unknown> {
  const client = new S3Client({ requestHandler: TIMEOUTS });
  return (Key, Body) => client.send(new PutObjectCommand({ Bucket, Key, Body, ChecksumAlgorithm: "SHA256" }));
}

export interface ArchiveReader {
  get(key: string): Promise<Uint8Array>;
  /** The keys in order, or those that come `after` one. */
  list(prefix: string, after?: string): AsyncIterable<string>;
}

/** The locked bucket, for those who may also read it. */
export interface Archive extends ArchiveReader {
  put(key: string, body: Uint8Array): Promise<unknown>;
}

export function s3Archive(Bucket: string): Archive {
  const client = new S3Client({ requestHandler: TIMEOUTS });
  return {
    put: lockedBucket(Bucket),
    get: (Key) => contentOf(client, Bucket, Key),
    list: (Prefix, after) => keysUnder(client, Bucket, Prefix, after),
  };
}
