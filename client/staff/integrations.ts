import { type Connection, path } from "../connection.ts";
import { type FeedOptions, type FeedQuery, feedItems } from "../feed.ts";
import type * as Api from "../shapes.ts";
import type { Command, Why } from "./command.ts";

export type TransactionsQuery = Api.PageQuery & {
  status?: "pending" | "stuck";
  type?: Api.PlatformTransaction["type"];
  playerId?: string;
};
export type TransactionId = { platform: string; id: string };

/** What talks to other systems: casinos' wallets, webhooks, and the log that feeds them. */
export interface IntegrationCalls {
  platforms(): Promise<Api.PlatformsAnswer>;
  platform(name: string): Promise<Api.PlatformAnswer>;
  /** Makes it, or replaces its settings whole. With `version`, only if they are still at that version. */
  configurePlatform: Command<
    string,
    Why & { settings: Record<string, unknown>; version?: number | undefined },
    Api.PlatformAnswer
  >;
  suspendPlatform: Command<string, Why, Api.PlatformAnswer>;
  resumePlatform: Command<string, Why, Api.PlatformAnswer>;
  setPlatformSecret: Command<string, Why & { secret: string }, Api.PlatformAnswer>;
  /** Newest first. */
  platformChanges(name: string, query?: Api.PageQuery): Promise<Api.Page<Api.PlatformChange>>;
  /** What to send to the casino. */
  platformConnection(name: string): Promise<Api.PlatformConnection>;
  /** Plays the protocol's cases against a test player's wallet. It is never sent again by itself. */
  checkPlatform(name: string, terms: Api.WalletCheckTerms): Promise<Api.WalletCheck>;
  /** A link to its game page, with play money. */
  previewPlatform(name: string): Promise<{ url: string }>;
  transactions(platform: string, query?: TransactionsQuery): Promise<Api.Page<Api.PlatformTransaction>>;
  transaction(id: TransactionId): Promise<{ transaction: Api.PlatformTransaction }>;
  /** By its id alone. Its `roundId` leads to the round. */
  findTransaction(id: string): Promise<{ transaction: Api.PlatformTransaction }>;
  roundTransactions(roundId: string): Promise<{ items: Api.PlatformTransaction[] }>;
  retryTransaction: Command<TransactionId, Why, { transaction: Api.PlatformTransaction }>;
  /** Records that it was settled by hand. */
  resolveTransaction: Command<TransactionId, Why, { transaction: Api.PlatformTransaction }>;
  /** Ours, with which that platform checks our calls. */
  platformKeys(platform: string): Promise<Api.PlatformKeys>;
  publishPlatformKey: Command<string, Why, Api.PlatformKeys>;
  switchPlatformKey: Command<string, Why, Api.PlatformKeys>;

  log(): Promise<Api.LogStatus>;
  feed(query?: FeedQuery): Promise<Api.FeedPage>;
  /** Every item after a cursor, page by page. */
  feedItems(options?: FeedOptions): AsyncGenerator<Api.FeedItem>;
  webhooks(): Promise<{ items: Api.Webhook[] }>;
  webhookSecret(name: string): Promise<{ secret: string }>;
  /** To a cursor of the feed, or else to where the endpoint began. */
  rewindWebhook: Command<string, Why & { after?: string }, Api.Webhook>;
  /** With `itemId`, only if that is still the item that holds it up. */
  skipWebhookItem: Command<string, Why & { itemId?: string }, Api.Webhook>;
  /** Enables an endpoint that has answered 410, and ends every wait. */
  resumeWebhook: Command<string, Why, Api.Webhook>;
  rotateWebhookSecret: Command<string, Why, Api.Webhook>;
}

const ofPlatform = (name: string): string => path`/admin/platforms/${name}`;
const ofTransaction = ({ platform, id }: TransactionId): string => ofPlatform(platform) + path`/transactions/${id}`;
const ofWebhook = (name: string): string => path`/admin/webhooks/${name}`;

export const integrationCalls = ({ get, post, postOnce }: Connection): IntegrationCalls => ({
  platforms: () => get("/admin/platforms"),
  platform: async (name) => get(ofPlatform(name)),
  configurePlatform: async (name, terms, options) => post(`${ofPlatform(name)}/configure`, terms, options),
  suspendPlatform: async (name, why, options) => post(`${ofPlatform(name)}/suspend`, why, options),
  resumePlatform: async (name, why, options) => post(`${ofPlatform(name)}/resume`, why, options),
  setPlatformSecret: async (name, terms, options) => post(`${ofPlatform(name)}/secret`, terms, options),
  platformChanges: async (name, query) => get(`${ofPlatform(name)}/changes`, query),
  platformConnection: async (name) => get(`${ofPlatform(name)}/connection`),
  checkPlatform: async (name, terms) => postOnce(`${ofPlatform(name)}/check`, terms),
  previewPlatform: async (name) => postOnce(`${ofPlatform(name)}/preview`, {}),
  transactions: async (platform, query) => get(`${ofPlatform(platform)}/transactions`, query),
  transaction: async (id) => get(ofTransaction(id)),
  findTransaction: async (id) => get(path`/admin/transactions/${id}`),
  roundTransactions: async (roundId) => get(path`/admin/rounds/${roundId}/transactions`),
  retryTransaction: async (transaction, why, options) => post(`${ofTransaction(transaction)}/retry`, why, options),
  resolveTransaction: async (transaction, why, options) => post(`${ofTransaction(transaction)}/resolve`, why, options),
  platformKeys: async (platform) => get(path`/platforms/${platform}/public-key`),
  publishPlatformKey: async (platform, why, options) => post(`${ofPlatform(platform)}/key/publish`, why, options),
  switchPlatformKey: async (platform, why, options) => post(`${ofPlatform(platform)}/key/switch`, why, options),

  log: () => get("/admin/log"),
  feed: (query) => get("/admin/feed", { ...query }),
  feedItems: (options) => feedItems((query) => get("/admin/feed", { ...query }), options),
  webhooks: () => get("/admin/webhooks"),
  webhookSecret: async (name) => get(`${ofWebhook(name)}/secret`),
  rewindWebhook: async (name, terms, options) => post(`${ofWebhook(name)}/rewind`, terms, options),
  skipWebhookItem: async (name, terms, options) => post(`${ofWebhook(name)}/skip`, terms, options),
  resumeWebhook: async (name, why, options) => post(`${ofWebhook(name)}/resume`, why, options),
  rotateWebhookSecret: async (name, why, options) => post(`${ofWebhook(name)}/rotate`, why, options),
});
