import { present } from "../../../domain/invariant.ts";
import { readSecret, setting } from "../../core/environment.ts";
import type { ExportStorage, Runtime } from "../../core/runtime.ts";
import { s3Bucket } from "../../store/s3.ts";

export const exportStorageOf = (runtime: Runtime): ExportStorage =>
  present(runtime.exportStorage, "the exports' storage");

export const fileKey = (exportId: string, name: string): string => `exports/${exportId}/${name}`;

export const s3ExportStorage = (): ExportStorage => ({
  files: s3Bucket(setting("EXPORTS_BUCKET")),
  secret: () => readSecret(setting("EXPORT_SECRET")),
});
