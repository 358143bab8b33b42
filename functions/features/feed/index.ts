export { deliver, watchWebhooks } from "./webhooks/deliver.ts";
export { openWebhooks } from "./webhooks/endpoints.ts";
