import pMap from "p-map";
import type { Commit } from "../../../domain/commit.ts";
import type { Games } from "../../../domain/games/games.ts";
import type { WalletId } from "../../../domain/money.ts";
import { venueIdOf } from "../../../domain/round.ts";
import { splitStreamName } from "../../../domain/stream.ts";
import { type Listing, lobbyTopic, type Watchable } from "../../core/game.ts";
import type { Runtime } from "../../core/runtime.ts";
import { keepBookmarks } from "../../store/heads.ts";
import type { Sockets } from "../../store/sockets.ts";
import { follow } from "./follow.ts";
import type { Change, ServerMessage } from "./messages.ts";
import { deleteWatcher, hasExpired, type Watcher, watchersOf } from "./watchers.ts";

const TOPICS_AT_ONCE = 16;
const POSTS_AT_ONCE = 16;

/** For a lobby's news, by table id. */
type Listings = Map<string, Listing>;

/** Changes by topic. Of several to one stream, only the latest is worth telling. */
class News extends Map<string, Change[]> {
  add(topic: string, change: Change): void {
    const known = this.get(topic) ?? [];
    if (known.some(({ id, version }) => id === change.id && version >= change.version)) return;
    this.set(topic, [...known.filter(({ id }) => id !== change.id), change]);
  }
}

function venueChange({ stream, version }: Commit): Change {
  const { kind, id } = splitStreamName(stream);
  return { what: kind, id, version };
}

function newsAtVenues(games: Games, commits: readonly Commit[]): News {
  const news = new News();
  for (const commit of commits) {
    const change = venueChange(commit);
    if (games.ofStream(commit.stream, "venue")) news.add(change.id, change);
    if (games.ofStream(commit.stream, "round")) news.add(venueIdOf(change.id), { ...change, what: "round" });
  }
  return news;
}

/**
 * Tells watchers what has changed, and never fails: a message that is lost only makes a page wait for its next read.
 * Without `sockets` no one can be watching, and only the lobbies' bookmarks are kept.
 */
export async function push(
  runtime: Runtime,
  sockets: Sockets | null,
  games: readonly Watchable[],
  commits: readonly Commit[],
): Promise<void> {
  const { db, logger } = runtime;
  const giveUp = (error: Error): void => logger.warn("push failed", { error });

  const changed = follow(db, commits);

  /** Without its view a change is still told, and the watcher reads for itself. */
  async function viewOf(
    change: Change,
    viewers: WalletId[],
  ): Promise<((viewer: WalletId) => object) | null | undefined> {
    const views = await Promise.all(
      games.map((game) => game.viewOf?.(runtime, change, changed, viewers).catch(giveUp)),
    );
    return views.find((view) => typeof view === "function");
  }

  async function tell(over: Sockets, topic: string, changes: Change[], listings?: Listings): Promise<void> {
    const watchers = await watchersOf(db, topic);
    const viewers = listings ? [] : watchers.flatMap(({ viewer }) => viewer ?? []);
    const views = viewers.length > 0 ? await Promise.all(changes.map((change) => viewOf(change, viewers))) : [];
    const post = async (watcher: Watcher): Promise<void> => {
      const { path, viewer, platform } = watcher;
      const own = changes.flatMap((change, place) => {
        if (listings && !listings.get(change.id)?.admits(platform)) return [];
        const view = viewer && views[place]?.(viewer);
        return view ? { ...change, view } : change;
      });
      if (own.length === 0) return;
      const message: ServerMessage = { type: "changed", path, changes: own };
      const stays = !hasExpired(watcher, runtime.now()) && (await over.send(watcher.connectionId, message));
      if (!stays) await deleteWatcher(db, watcher);
    };
    await pMap(watchers, (watcher) => post(watcher).catch(giveUp), { concurrency: POSTS_AT_ONCE });
  }
  const spread = (over: Sockets, news: News, listings?: Listings): Promise<unknown> =>
    pMap(news, ([topic, changes]) => tell(over, topic, changes, listings).catch(giveUp), {
      concurrency: TOPICS_AT_ONCE,
    });

  // Those at a table wait for every move, so they come before the lobby.
  if (sockets) await spread(sockets, newsAtVenues(runtime.games, commits));
  for (const { lobby } of games) {
    const listed = commits.filter((commit) => lobby?.lists(commit));
    await keepBookmarks(db, listed).catch(giveUp);
    if (!sockets || !lobby) continue;
    const news = new News();
    const listings: Listings = new Map();
    const note = async (commit: Commit): Promise<void> => {
      const listing = await lobby.changedBy(runtime, commit);
      if (!listing) return;
      const change = venueChange(commit);
      listings.set(change.id, listing);
      news.add(lobbyTopic(listing.currency), change);
    };
    await pMap(listed, (commit) => note(commit).catch(giveUp), { concurrency: TOPICS_AT_ONCE });
    await spread(sockets, news, listings);
  }
}
