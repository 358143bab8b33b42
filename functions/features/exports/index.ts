export { isSigned, MANIFEST_NAME, MANIFEST_TYPE, SIGNATURE_ALGORITHM } from "./manifest.ts";
export { s3ExportStorage } from "./storage.ts";
