import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useI18n } from "../words/i18n.ts";
import { Action } from "./action.tsx";

interface Props {
  title: string;
  /** A docked one lies along the foot of the window, and leaves what is above in plain view. */
  size?: "wide" | "docked" | undefined;
  /** Starts with the focus on no button, so that an Enter meant for the game does not dismiss it unread. */
  focusTitle?: boolean;
  /** Escape does not close it. */
  locked?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, size, focusTitle, locked, onClose, children }: Props): JSX.Element {
  const { say } = useI18n();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    if (focusTitle) element?.querySelector("h2")?.focus();
    // Only a dialog that is closed while still in the page gives the focus back.
    return () => element?.close();
  }, []);
  // A browser may close it on Escape without a cancel event.
  const closedByBrowser = ({ target }: Event): void => {
    if (target instanceof Node && target.isConnected) onClose();
  };
  return (
    <dialog
      ref={dialog}
      class="dialog"
      data-size={size}
      aria-labelledby={id}
      onCancel={(event) => (locked ? event.preventDefault() : onClose())}
      onClose={closedByBrowser}
    >
      <header>
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        <Action label={say("shell.close")} onPress={onClose} />
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}
