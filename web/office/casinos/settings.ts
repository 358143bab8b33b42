// A casino's settings as the texts of a form, and back. What has no field is kept as JSON, so that saving loses nothing.
import { listIn, pasted } from "../parts/format.ts";
import { formOf } from "./protocols.ts";
import type { Setting } from "./setting.ts";

type Settings = Record<string, unknown>;
/** By the settings' paths. */
export type Texts = Readonly<Record<string, string>>;

export const PROTOCOL: Setting = { path: "protocol", label: "Protocol" };
export const OTHERS: Setting = { path: "others", label: "Other settings, as JSON" };

export const PAGE_SETTINGS: readonly Setting[] = [
  { path: "frameOrigins", label: "Sites that may frame the game", kind: "list", example: "https://*.acme.example" },
  { path: "brand.name", label: "Brand name" },
  { path: "brand.logo", label: "Logo address" },
  { path: "brand.colours.background", label: "Background colour", example: "#081c2b" },
  { path: "brand.colours.felt", label: "Felt colour", example: "#0d4a6b" },
  { path: "brand.colours.accent", label: "Accent colour", example: "#6fe0d2" },
  { path: "brand.termsUrl", label: "Terms address" },
  { path: "brand.privacyUrl", label: "Privacy address" },
];

export const PLAY_SETTINGS: readonly Setting[] = [
  { path: "games", label: "Games", kind: "list", example: "holdem-bonus, deuces-wild" },
  { path: "currencies", label: "Currencies", kind: "currencies", example: "EUR, BRL" },
  { path: "payTable", label: "Deuces Wild pay table", example: "not-so-ugly-v1" },
  { path: "blockedCountries", label: "Blocked countries", kind: "list", example: "US, FR" },
  { path: "minRoundSeconds", label: "Least seconds between rounds", kind: "number" },
  { path: "realityCheckMinutes", label: "Minutes between reminders", kind: "number" },
];

export const fieldsOf = (protocol: unknown): Setting[] => [
  PROTOCOL,
  ...formOf(String(protocol)).settings,
  ...PAGE_SETTINGS,
  ...PLAY_SETTINGS,
];

const isObject = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isEmpty = (value: unknown): boolean => isObject(value) && Object.keys(value).length === 0;

const valueAt = (settings: unknown, path: string): unknown =>
  path.split(".").reduce((outer, name) => (isObject(outer) ? outer[name] : undefined), settings);

function put(settings: Settings, [name = "", ...deeper]: string[], value: unknown): Settings {
  const inner = settings[name];
  return { ...settings, [name]: deeper.length > 0 ? put(isObject(inner) ? inner : {}, deeper, value) : value };
}

/** Also drops what that leaves empty. */
function without(settings: Settings, [name = "", ...deeper]: string[]): Settings {
  const { [name]: inner, ...rest } = settings;
  const left = deeper.length > 0 && isObject(inner) ? without(inner, deeper) : {};
  return isEmpty(left) ? rest : { ...settings, [name]: left };
}

function textOf({ kind }: Setting, value: unknown): string {
  if (value === undefined) return "";
  if (kind === "currencies") return Object.keys(value as Settings).join(", ");
  return [value].flat().join(kind === "keys" ? "\n" : ", ");
}

export function textsOf(settings: Settings): Texts {
  const texts: Record<string, string> = {};
  let others = settings;
  for (const field of fieldsOf(settings.protocol)) {
    const value = valueAt(settings, field.path);
    texts[field.path] = textOf(field, value);
    // An empty list is not the same as none, and only the JSON can show the difference.
    if (texts[field.path] === "") continue;
    if (field.kind !== "currencies") others = without(others, field.path.split("."));
    else {
      // The server has filled in the decimals, and will do so again.
      const plain = Object.entries(value as Settings).filter(([, terms]) =>
        isEmpty(without(terms as Settings, ["decimals"])),
      );
      for (const [code] of plain) others = without(others, [field.path, code]);
    }
  }
  return { ...texts, [OTHERS.path]: isEmpty(others) ? "" : JSON.stringify(others, null, 2) };
}

/** Something in one field that the person can put right. */
export class FieldFault extends Error {
  readonly path: string;
  constructor({ path }: Setting, message: string) {
    super(message);
    this.path = path;
  }
}

function othersIn(text: string): Settings {
  let value: unknown;
  try {
    value = JSON.parse(text || "{}");
  } catch (error) {
    throw new FieldFault(OTHERS, `This is not JSON: ${(error as Error).message}`);
  }
  if (!isObject(value)) throw new FieldFault(OTHERS, "This must be an object, in { }.");
  return value;
}

function currenciesIn(field: Setting, text: string, given: unknown): Settings {
  const [codes, terms] = [listIn(text), isObject(given) ? given : {}];
  const unlisted = Object.keys(terms).find((code) => !codes.includes(code));
  if (unlisted)
    throw new FieldFault(field, `${unlisted} is under the other settings. List it here, or take it out there.`);
  return Object.fromEntries(codes.map((code) => [code, terms[code] ?? {}]));
}

/** `given` is what the other settings have in the same place. */
function valueIn(field: Setting, text: string, given: unknown): unknown {
  if (field.kind === "currencies") return currenciesIn(field, text, given);
  if (given !== undefined) throw new FieldFault(field, "The other settings have this too. Give it in one place.");
  if (field.kind === "list") return listIn(text);
  if (field.kind === "keys") {
    const keys = text.split(/(?=-----BEGIN)/);
    return keys.length > 1 ? keys : text;
  }
  if (field.kind !== "number") return text;
  if (!/^\d+([.,]\d{1,2})?$/.test(text)) throw new FieldFault(field, "This must be a number, such as 5 or 2.5.");
  return Number(text.replace(",", "."));
}

/** Throws a `FieldFault`. */
export function settingsIn(texts: Texts): Settings {
  let settings = othersIn(pasted(texts[OTHERS.path] ?? ""));
  for (const field of fieldsOf(texts.protocol)) {
    const text = pasted(texts[field.path] ?? "");
    if (text) settings = put(settings, field.path.split("."), valueIn(field, text, valueAt(settings, field.path)));
  }
  return settings;
}

/** The server's complaints about settings, as a sentence for each field that they name. */
export function faultsByField(errors: readonly { path: string; message: string }[], texts: Texts): Texts {
  const faults: Record<string, string> = {};
  for (const { path: full, message } of errors) {
    const path = full.replace(/^settings\.?/, "");
    // A field holds a setting, or its items. What lies deeper is typed under the other settings.
    const holds = (field: Setting): boolean => path === field.path || path.replace(/\.[^.]+$/, "") === field.path;
    const field = fieldsOf(texts.protocol).find(holds) ?? OTHERS;
    const part = field === OTHERS ? path : path.slice(field.path.length + 1);
    const item = field.kind === "list" && part ? listIn(texts[field.path] ?? "")[Number(part)] : undefined;
    const subject = item ?? (field.kind === "keys" ? "" : part);
    const sentence = subject ? `${subject}: ${message}.` : `${message.replace(/^./, (first) => first.toUpperCase())}.`;
    faults[field.path] = [faults[field.path], sentence].filter(Boolean).join(" ");
  }
  return faults;
}
