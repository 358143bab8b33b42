import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { SHELL } from "../words/shell.ts";
import { useSpeech } from "../words/speech.ts";

interface Props {
  title: string;
  size?: "small" | "wide" | undefined;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, size, onClose, children }: Props): JSX.Element {
  const { say } = useSpeech();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Only a dialog that is closed while still in the page gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="dialog" data-size={size} aria-labelledby={id} onCancel={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" class="button" onClick={onClose}>
          {say(SHELL.close)}
        </button>
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}
