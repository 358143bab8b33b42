import type { JSX } from "preact";

export interface ActionProps {
  label: string;
  /** A second line, such as the amount at stake. */
  detail?: string | undefined;
  /** As `aria-keyshortcuts` names them. */
  keys?: string;
  look?: string;
  /** Counts every click of a quick series. Otherwise a double click is one press. */
  repeats?: boolean;
  /** False when it cannot be pressed. It stays focusable, so that the keyboard keeps its place. */
  onPress?: (() => void) | false | undefined;
  /** Is called instead, when it is pressed all the same. It says why, where the screen does not. */
  onRefused?: (() => void) | false | undefined;
}

export function Action({
  label,
  detail,
  keys,
  look = "button",
  repeats,
  onPress,
  onRefused,
}: ActionProps): JSX.Element {
  const act = onPress || onRefused;
  return (
    <button
      type="button"
      class={look}
      title={keys}
      aria-keyshortcuts={keys}
      aria-disabled={!onPress}
      onClick={(event) => act && (repeats || event.detail <= 1) && act()}
    >
      {label}
      {detail && <small> {detail}</small>}
    </button>
  );
}
