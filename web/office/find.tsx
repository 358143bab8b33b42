import type { JSX } from "preact";
import { addressOf } from "../page/address.ts";
import { Field, withValues } from "../page/field.tsx";
import { Panel } from "./desk.tsx";

interface Props {
  what: "player" | "round";
  help: string;
  onFind(id: string): void;
}

function Search({ what, help, onFind }: Props): JSX.Element {
  return (
    <Panel title={`Find a ${what}`}>
      <p class="muted">{help}</p>
      <form class="row search" onSubmit={withValues(({ id = "" }) => onFind(id))}>
        <Field label={what === "player" ? "Player id" : "Round id"}>
          {(id) => <input id={id} name="id" required autocomplete="off" autocapitalize="off" spellcheck={false} />}
        </Field>
        <button type="submit" class="button primary">
          Open {what}
        </button>
      </form>
    </Panel>
  );
}

export function Find(): JSX.Element {
  return (
    <>
      <h1>Look into a round</h1>
      <p class="muted">Players find both ids in the game, under History.</p>
      <div class="columns">
        <Search
          what="player"
          help="Wallets, rounds by time, and the ledger. The id is case-sensitive."
          onFind={(id) => location.assign(addressOf("players", id))}
        />
        <Search
          what="round"
          help="Step through it, see its verification, or void it."
          onFind={(id) => location.assign(addressOf("rounds", id.trim()))}
        />
      </div>
    </>
  );
}
