export { s3ExportStorage } from "./storage.ts";
