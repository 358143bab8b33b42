import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Action, type ActionProps } from "../page/action.tsx";

/** What one control does now. A game works out all of its own in one place, and both buttons and keys follow that. */
export interface Control extends Omit<ActionProps, "look"> {
  /** A button whose meaning changes is replaced, so that neither the focus nor a press that has begun carries over. */
  meaning: string;
}

export function ControlButton({ control, look = "button" }: { control: Control; look?: string }): JSX.Element {
  return <Action key={control.meaning} look={look} {...control} />;
}

function isForTheGame(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return false;
  const focused = event.target instanceof Element ? event.target : null;
  if (focused?.closest("select, textarea, input:not([type=radio])")) return false;
  // Someone who has tabbed to Fold and presses Enter means to fold.
  return !(event.key === "Enter" && focused?.closest("button, a"));
}

/** A key that is held down acts once. */
export function useKeys(controls: readonly (Control | null)[]): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.repeat && (event.key === "Enter" || event.key === " ") && !document.querySelector("dialog[open]")) {
        event.preventDefault();
      }
      const control = controls.find((each) => each?.keys?.toLowerCase().split(" ").includes(event.key.toLowerCase()));
      if (!control || !isForTheGame(event)) return;
      event.preventDefault();
      const act = control.onPress || control.onRefused;
      if (act && !event.repeat) act();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** Keeps a click from leaving the focus on a control, where Enter would press it again rather than deal. */
export function dropFocusOnClick(event: MouseEvent): void {
  if (!(event.target instanceof Element) || event.target.closest("dialog") || !event.target.closest("button, a"))
    return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
