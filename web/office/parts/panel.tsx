import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Loading, Problem } from "../../page/problem.tsx";

interface Props {
  title: string;
  /** Buttons and links beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Panel({ title, actions, children }: Partial<Props>): JSX.Element {
  return (
    <div class="panel stack">
      {title && (
        <div class="row heading">
          <h2>{title}</h2>
          <div class="row ends">{actions}</div>
        </div>
      )}
      {children}
    </div>
  );
}

/** Also names the browser's tab. Its children are badges. */
export function PageHeading({ title, actions, children }: Props): JSX.Element {
  useEffect(() => {
    document.title = `${title} · Croupier back office`;
  }, [title]);
  return (
    <div class="row heading">
      <h1 class="user-text">{title}</h1>
      {children}
      <div class="row ends">{actions}</div>
    </div>
  );
}

interface ShownProps<Value> {
  of: { value?: Value | undefined; error?: unknown };
  children(value: Value): ComponentChildren;
}

/** An answer once it is there. If reading it again has failed, it is marked as old. */
export function Shown<Value>({ of: { value, error }, children }: ShownProps<Value>): JSX.Element {
  if (value === undefined) return <Loading error={error} />;
  return (
    <>
      <Problem error={error} />
      {Boolean(error) && <p class="muted">What follows may be out of date.</p>}
      {children(value)}
    </>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}
