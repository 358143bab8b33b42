import type { ComponentProps, JSX } from "preact";
import type { Currency, PlayerOverview } from "../../../client/index.ts";
import { ActDialog } from "../parts/act-dialog.tsx";
import { Typed } from "../parts/cells.tsx";

export interface OfPlayer {
  player: PlayerOverview;
}
export interface OfWallet extends OfPlayer {
  currency: Currency;
}

/** The dialog is sent only once its box is ticked, and the box names the players that may have been meant. */
export const confirmed = ({ similarIds }: PlayerOverview): { newPlayer: boolean } => ({
  newPlayer: similarIds.length > 0,
});

/** A mistyped id would become a new player, and leave the real one as they were. */
export function PlayerDialog({
  player,
  children,
  ...dialog
}: OfPlayer & ComponentProps<typeof ActDialog>): JSX.Element {
  return (
    <ActDialog {...dialog}>
      {!player.known && (
        <div class="notice warn">
          <label class="tick">
            <input type="checkbox" name="unseen" required />
            <span>
              The id “<Typed text={player.playerId} />” has never been seen. It is right, and I want to act on it
              {player.similarIds.map((id) => (
                <b key={id}>
                  , not on “<Typed text={id} />”
                </b>
              ))}
              .
            </span>
          </label>
        </div>
      )}
      {children}
    </ActDialog>
  );
}
