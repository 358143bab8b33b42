import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameScene, PackageListing, PackageRound } from "../../../client/index.ts";
import type { AnyValues, Fields } from "../../../domain/packaged/fields.ts";
import { chipFace } from "../../drawn/chip.tsx";
import { Loading } from "../../page/problem.tsx";
import { barrierTo } from "../../play/barrier.ts";
import { type Control, ControlButton, useKeys } from "../../play/control.tsx";
import { DeckLine } from "../../play/deck-line.tsx";
import { DraggableChip } from "../../play/draggable-chip.tsx";
import { Declined } from "../../play/explain.ts";
import { FreeRoundsBar } from "../../play/free-rounds.tsx";
import { isWinOwed } from "../../play/owed.ts";
import { useSession } from "../../play/session.ts";
import { Stage } from "../../play/stage.tsx";
import { useFreeRounds } from "../../play/use-free-rounds.ts";
import { useVenue, type Venue } from "../../play/use-venue.ts";
import { type I18n, useI18n } from "../../words/i18n.ts";
import { Felt } from "./felt.tsx";
import { FieldControl, firstValuesOf, fits, withBounds } from "./fields.tsx";
import { labelOf, type OwnPage, useOwnPage } from "./own-page.ts";
import { useStake } from "./use-stake.ts";
import "./game-page.css";

/** The bet or an action, with what the player chooses for it. */
interface Form {
  action: string;
  fields: Fields;
}

/** The first nine actions have a digit each. */
export const keyOf = (place: number): string | undefined => (place < 9 ? String(place + 1) : undefined);

/** Each keeps its place while it is not on offer. A round under earlier rules may offer others. */
function actionsOf(listing: PackageListing, round: PackageRound): PackageListing["actions"] {
  const unlisted = round.actions.filter((name) => !listing.actions.some(({ action }) => action === name));
  return [...listing.actions, ...unlisted.map((action) => ({ action, label: action, fields: {} }))];
}

function resultOf({ say, money, net }: I18n, round: PackageRound, isOwed: boolean): string {
  if (round.status === "voided") return say("shell.voided");
  const paid = round.paid ?? 0;
  const result = isOwed
    ? say("owed.amount", { amount: money(paid) })
    : say("game.result", { paid: money(paid), net: net(round.freeRound ? paid : paid - round.staked) });
  return round.decisions.at(-1)?.by === "system" ? `${say("shell.byClock")} ${result}` : result;
}

interface Props {
  listing: PackageListing;
  page: OwnPage;
  state: GameScene;
  play: Venue<GameScene>;
}

function AtTable({ listing, page, state, play }: Props): JSX.Element {
  const i18n = useI18n();
  const { say, money, time, language } = i18n;
  const session = useSession();
  const client = session.player.game(listing.game);
  const { table, round, lastRound } = state;
  const stake = useStake(state, listing);
  const free = useFreeRounds(listing.game, round, lastRound);
  const [chosen, setChosen] = useState<Record<string, AnyValues>>({});
  const valuesFor = ({ action, fields }: Form): AnyValues => ({ ...firstValuesOf(fields), ...chosen[action] });
  const endedAtOnce = useRef<string>(undefined);

  function checkedValues(form: Form): AnyValues {
    const values = valuesFor(form);
    for (const [name, field] of Object.entries(form.fields)) {
      if (!fits(field, values[name]))
        throw new Declined(say("game.outOfBounds", { field: withBounds(labelOf(i18n, page, name), field) }));
    }
    return values;
  }

  async function placeBet(seen: GameScene): Promise<GameScene> {
    const values = checkedValues(betForm);
    const after = await (free.chosen
      ? free.bet((freeRound) => client.bet(seen, { ...values, freeRound }))
      : client.bet(seen, { ...values, stake: stake.amount }));
    endedAtOnce.current = after.round ? undefined : after.lastRound?.id;
    return after;
  }
  const pressFor = (action: string, values: () => AnyValues | undefined): Control["onPress"] =>
    round?.actions.includes(action) && play.decision((seen) => client.act(seen, action, values()));

  const betForm: Form = { action: "bet", fields: listing.bet };
  const actions = round ? actionsOf(listing, round) : [];
  const forms = round ? actions.filter(({ action }) => round.actions.includes(action)) : [betForm];
  const canStake = !round && !free.chosen && !play.busy;
  const betting: Control[] = [
    { meaning: "clear", label: say("game.clear"), onPress: canStake && stake.amount > table.minStake && stake.clear },
    {
      meaning: "bet",
      label: labelOf(i18n, page, "bet", say("game.bet")),
      detail: free.chosen ? say("free.round") : money(stake.amount),
      keys: "Enter",
      onPress: !session.paused && free.step !== "over" && play.decision(placeBet),
    },
  ];
  const acting = actions.map((form, place): Control => {
    const cost = round?.costs[form.action];
    return {
      meaning: `act/${form.action}`,
      label: labelOf(i18n, page, form.action, form.label),
      detail: cost ? money(cost) : undefined,
      keys: keyOf(place),
      onPress: pressFor(form.action, () => checkedValues(form)),
    };
  });
  const controls = round ? acting : betting;
  useKeys(controls);

  const total = free.chosen ? 0 : (round?.staked ?? stake.amount);
  useLayoutEffect(() => {
    const ifAway = round?.deadline ? say("shell.handWaits", { time: time(round.deadline) }) : null;
    session.setStake({ total, round, lastRound, ifAway, endedAtOnce: endedAtOnce.current });
  }, [state, total, language]);

  function prompt(): string {
    if (round) return say("game.yourMove");
    const barrier = free.chosen ? undefined : barrierTo(listing.maxStaked * stake.amount, session, i18n)?.reason;
    if (!lastRound) return barrier ?? say(free.chosen ? "free.next" : "game.chooseStake");
    const owed = session.wallet.owed?.filter(({ roundId }) => roundId === lastRound.id);
    return [resultOf(i18n, lastRound, isWinOwed({ owed })), barrier].filter(Boolean).join(" ");
  }

  function act(action: string, fields?: AnyValues): void {
    const press = pressFor(action, () => fields);
    if (press) press();
  }

  return (
    <div class="game-page" aria-busy={play.busy}>
      <h1 class="unseen">{listing.name}</h1>
      <FreeRoundsBar free={free} inRound={round !== null} />
      <Stage>
        <Felt
          name={listing.name}
          description={listing.description}
          page={page}
          round={round ?? lastRound}
          stake={free.chosen?.stake ?? stake.amount}
          act={round && !play.busy ? act : null}
        />
        <div class="game-console">
          <div class="game-fields">
            {forms.flatMap((form) =>
              Object.entries(form.fields).map(([name, field]) => (
                <FieldControl
                  key={`${form.action}/${name}`}
                  label={labelOf(i18n, page, name)}
                  field={field}
                  value={valuesFor(form)[name]}
                  onChange={(value) => setChosen({ ...chosen, [form.action]: { ...valuesFor(form), [name]: value } })}
                />
              )),
            )}
          </div>
          <div class="rack" data-closed={round !== null}>
            {stake.chips.map((chip) => (
              <DraggableChip
                key={chip}
                value={chip}
                label={say("game.addChip", { amount: chipFace(i18n, chip) })}
                onPress={canStake && (() => stake.add(chip))}
                onDrop={canStake ? () => stake.add(chip) : undefined}
              />
            ))}
          </div>
          <p role="status">{prompt()}</p>
          <div class="game-actions">
            {controls.map((control) => (
              <ControlButton
                key={control.meaning}
                control={control}
                look={control.meaning === "bet" ? "button primary" : "button"}
              />
            ))}
          </div>
        </div>
      </Stage>
      <DeckLine commitment={round?.fairness.commitment ?? table.nextCommitment} lastRoundId={lastRound?.id} />
    </div>
  );
}

/** Plays any package's game, from its listing and its rounds' views. */
export function GamePage({ listing }: { listing: PackageListing }): JSX.Element {
  const { player } = useSession();
  const page = useOwnPage(listing.game);
  const play = useVenue<GameScene>(player.game(listing.game).watch, ({ round }) => [round?.id, round?.turn]);
  if (!play.state || !page) return <Loading error={play.error} />;
  return <AtTable listing={listing} page={page} state={play.state} play={play} />;
}
