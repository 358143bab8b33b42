export interface Memory {
  get(): string | null;
  set(value: string | null): void;
}

/** A browser may refuse storage, as in a casino's iframe. The value then lasts as long as the page. */
export function memory(storage: "localStorage" | "sessionStorage", name: string): Memory {
  const key = `croupier.${name}`;
  let unstored: string | null = null;
  return {
    get() {
      try {
        return unstored ?? window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        unstored = null;
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, value);
      } catch {
        unstored = value;
      }
    },
  };
}
