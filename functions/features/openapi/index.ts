export { openApiRoute } from "./routes.ts";
