import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./controls.css";

/** Holds all that a decision needs. On a small screen it is as high as the window, less whatever lies above it. */
export function Stage({ children }: { children: ComponentChildren }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  function measure(): void {
    const element = stage.current;
    element?.style.setProperty("--above", `${element.getBoundingClientRect().top + scrollY}px`);
  }
  useLayoutEffect(() => {
    measure();
    // Measuring resizes the page, which may not be done while its size is being reported.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={stage} class="stage">
      {children}
    </div>
  );
}
