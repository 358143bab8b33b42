import * as z from "zod";

export const feedItem = z
  .object({
    id: z.string(),
    type: z.string().meta({ description: "Such as `ledger.entry`, `round.settled` or `significant.large_win`" }),
    timestamp: z.iso.datetime(),
    data: z.looseObject({}).meta({ description: "The export's row of the same thing" }),
  })
  .meta({ id: "FeedItem" });
export type FeedItem = z.infer<typeof feedItem>;

export const feedPage = z.object({
  items: z.array(feedItem),
  after: z.string().meta({ description: "Store it, and send it with the next request" }),
  more: z.boolean().meta({ description: "The page ended before the log did, so ask again at once" }),
});
export type FeedPage = z.infer<typeof feedPage>;
