import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Games, StaffClient, StaffMember } from "../../../client/index.ts";
import { present } from "../../../domain/invariant.ts";

/** What every page has to hand. */
export interface Staff {
  staff: StaffClient;
  me: StaffMember;
  catalogue: Games;
  /** The names of the casinos that keep their players' money. */
  platforms: readonly string[];
  /** The casino that every page is cut to, for its own staff. Null is the whole deployment. */
  casino: string | null;
  /** Reads the casinos and the currencies again, after a change to them. */
  relearn(): void;
  /** Shows a dialog, or none. It lies outside the page, whose rows may shift or go while it is open. */
  open(dialog: JSX.Element | null): void;
  /** Says what was done, and refreshes. */
  report(done: string): void;
  /** For an act whose dialog has gone. It stays on show until it is dismissed. */
  reportFailure(text: string): void;
  /** Has everything on the page read again. */
  refresh(): void;
  /** Goes up with each refresh. */
  changes: number;
}

export const StaffContext = createContext<Staff | null>(null);
export const useStaff = (): Staff =>
  present(useContext(StaffContext), "a signed-in member of staff above this component");
