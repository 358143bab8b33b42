/** A field of the casino's form. */
export interface Setting {
  path: string;
  label: string;
  kind?: "number" | "list" | "keys" | "currencies";
  example?: string;
}
