export { openPlatformWebhooks } from "./webhooks/opening.ts";
