// The routes of a game that was made with `defineGame`.

import * as z from "zod";
import { walletView } from "../../domain/account/view.ts";
import { privateVenueId } from "../../domain/games/venue.ts";
import { present } from "../../domain/invariant.ts";
import type { WalletId } from "../../domain/money.ts";
import { packageEntry } from "../../domain/packaged/entry.ts";
import { type AnyValues, valuesSchema } from "../../domain/packaged/fields.ts";
import { type PackageCommand, stakesIn } from "../../domain/packaged/game.ts";
import { prefixOf } from "../../domain/packaged/ids.ts";
import type { PackageRound } from "../../domain/packaged/round.ts";
import { type GameDefinition, versionsOf } from "../../domain/packaged/rules.ts";
import type { PackageTable } from "../../domain/packaged/table.ts";
import {
  type PackageRoundView,
  packageTableView,
  viewPackageRound,
  viewPackageTable,
} from "../../domain/packaged/view.ts";
import { isRefusal, type Refusal, refuseField } from "../../domain/refusal.ts";
import { isOurId, NO_SUCH_ROUND, venueIdOf } from "../../domain/round.ts";
import type { ServedGame } from "../core/game.ts";
import { amount, freeRound, seeded } from "../core/http/fields.ts";
import { WHEN_LATE, WHEN_OPENING, WHEN_STAKING } from "../core/http/problem.ts";
import { type Request, type Route, route, underTopic } from "../core/http/route.ts";
import type { Session } from "../core/keys/sessions.ts";
import type { Runtime } from "../core/runtime.ts";
import { settingsFor } from "../core/settings.ts";
import { ownVenueNow, play, walletNow } from "../features/play/index.ts";
import type { Snapshot } from "../store/streams.ts";

const turn = z
  .int()
  .min(0)
  .optional()
  .meta({ description: "The round's `turn` as it was seen, so that a double click cannot act twice" });

/** An earlier version's open round may need an action, or fields, that the current one no longer has. */
function actionBodies(definition: GameDefinition): Map<string, z.ZodType<AnyValues>> {
  const all = versionsOf(definition).flatMap(({ actions = {} }) => Object.entries(actions));
  const bodyOf = (name: string): z.ZodType<AnyValues> => {
    const forms = all.filter(([each]) => each === name).map(([, { fields = {} }]) => fields);
    const distinct = new Map(forms.map((fields) => [JSON.stringify(fields), valuesSchema(fields).extend({ turn })]));
    const bodies = [...distinct.values()];
    return bodies.length > 1 ? z.union(bodies) : present(bodies[0], "a body");
  };
  return new Map(all.map(([name]) => [name, bodyOf(name)]));
}

export function servePackage(definition: GameDefinition): ServedGame {
  const { rules } = definition;
  const game = packageEntry(rules.id, definition);
  const base = `/v1/games/${game.id}`;
  const tableIdOf = (wallet: WalletId): string => privateVenueId(prefixOf(game.id), wallet);

  const showRound = (round: Snapshot<PackageRound>, caller: Session) =>
    viewPackageRound(game.id, round.state, round, caller);
  const showTable = (runtime: Runtime, table: PackageTable, version: number, { currency, platform }: Session) =>
    viewPackageTable(table, version, stakesIn(rules, settingsFor(runtime, platform), currency));

  const around = () => ({ wallet: walletView(), table: packageTableView() });
  const roundView = () => game.roundView as z.ZodType as z.ZodType<PackageRoundView>;
  const answer = z.lazy(() => z.object({ ...around(), round: roundView() }));

  async function send(
    runtime: Runtime,
    request: Request<"player">,
    command: PackageCommand,
    roundId?: string,
  ): Promise<z.infer<typeof answer> | Refusal> {
    const { caller } = request;
    const venueId = tableIdOf(caller);
    if (roundId !== undefined && !(isOurId(roundId) && venueIdOf(roundId) === venueId)) return NO_SUCH_ROUND;
    const played = await play(runtime, request, game, { venueId, roundId, notFound: null }, command);
    if (isRefusal(played)) return played;
    const { wallet, venue, venueVersion, round } = played;
    const table = showTable(runtime, venue, venueVersion, caller);
    return { wallet, table, round: showRound(present(round, "the round"), caller) };
  }

  const readTable = route({
    method: "GET",
    path: `${base}/table`,
    summary: "Read the caller's table, with its open round and the one before",
    access: "player",
    answer: z.lazy(() => z.object({ ...around(), round: roundView().nullable(), lastRound: roundView().nullable() })),
    polled: true,
    async handle({ caller, receivedAt }, runtime) {
      const venueId = tableIdOf(caller);
      const { venue, round, lastRound } = await ownVenueNow(runtime, game, { venueId, caller, at: receivedAt });
      return {
        wallet: await walletNow(runtime, caller),
        table: showTable(runtime, venue.state, venue.version, caller),
        round: round && showRound(round, caller),
        lastRound: lastRound && showRound(lastRound, caller),
      };
    },
  });

  const bet = route({
    method: "POST",
    path: `${base}/bet`,
    summary: "Take the stake and start a round",
    refuses: [...WHEN_OPENING, "commitment-changed", "no-free-round"],
    access: "player",
    body: z.strictObject({ ...valuesSchema(rules.bet).shape, stake: amount.optional(), freeRound, ...seeded }),
    answer,
    async handle(request, runtime) {
      const { stake = 0, freeRound, clientSeed, commitment, ...fields } = request.body;
      if (stake === 0 && freeRound === undefined) return refuseField("stake", "must be given, unless `freeRound` is");
      return send(runtime, request, { type: "bet", stake, freeRound, clientSeed, commitment, fields });
    },
  });

  const act = ([type, body]: [string, z.ZodType<AnyValues>]): Route =>
    route({
      method: "POST",
      path: `${base}/rounds/{roundId}/${type}`,
      summary: `Take the action \`${type}\`, if the round's \`actions\` has it`,
      refuses: ["not-found", ...WHEN_LATE, ...WHEN_STAKING, "too-many-changes"],
      access: "player",
      params: z.object({ roundId: z.string().meta({ description: "The round's id" }) }),
      body,
      answer,
      handle(request, runtime) {
        const { turn, ...fields } = request.body as AnyValues & { turn?: number };
        return send(runtime, request, { type, fields, turn }, request.params.roundId);
      },
    });

  return {
    rules: game,
    player: underTopic(rules.name, [readTable, bet, ...[...actionBodies(definition)].map(act)]),
    watchable: { topicAt: async (_runtime, wallet, path) => (path === readTable.path ? tableIdOf(wallet) : null) },
  };
}
