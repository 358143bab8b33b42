import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { CroupierError, type PlatformAnswer } from "../../../client/index.ts";
import { Choice, Field } from "../../page/field.tsx";
import { ActDialog, type Filled } from "../parts/act-dialog.tsx";
import { Mistake } from "../parts/explain.ts";
import { pasted } from "../parts/format.ts";
import { useStaff } from "../parts/staff.ts";
import { linkToCasino } from "./links.ts";
import { formOf } from "./protocols.ts";
import type { Setting } from "./setting.ts";
import {
  FieldFault,
  faultsByField,
  fieldsOf,
  OTHERS,
  PAGE_SETTINGS,
  PLAY_SETTINGS,
  PROTOCOL,
  settingsIn,
  type Texts,
  textsOf,
} from "./settings.ts";
import "./settings-dialog.css";

const NAME: Setting = { path: "name", label: "Name, which can never change", example: "acme" };

interface TextProps {
  field: Setting;
  text: string;
  fault: string | undefined;
  required: boolean;
  onType(text: string): void;
}

function TextField({ field, text, fault, required, onType }: TextProps): JSX.Element {
  return (
    <Field label={field.label}>
      {(id) => {
        const control = {
          id,
          required,
          value: text,
          placeholder: field.example && `e.g. ${field.example}`,
          spellcheck: false,
          "aria-invalid": fault !== undefined,
          "aria-describedby": fault && `${id}-fault`,
          onInput: ({ target }: Event) => onType((target as HTMLInputElement).value),
        };
        return (
          <>
            {field.kind === "keys" || field === OTHERS ? (
              <textarea {...control} rows={4} />
            ) : (
              <input {...control} autocomplete="off" autocapitalize="off" />
            )}
            {fault && (
              <small id={`${id}-fault`} class="bad user-text">
                {fault}
              </small>
            )}
          </>
        );
      }}
    </Field>
  );
}

interface Props {
  protocols: readonly string[];
  /** Left out, a casino is added. */
  platform?: PlatformAnswer["platform"];
}

export function SettingsDialog({ protocols, platform }: Props): JSX.Element {
  const { staff, relearn } = useStaff();
  const [read, setRead] = useState({
    version: platform?.version ?? 0,
    texts: textsOf(platform?.settings ?? { protocol: protocols[0] }),
  });
  const [texts, setTexts] = useState(read.texts);
  const [faults, setFaults] = useState<Texts>({});
  useLayoutEffect(() => {
    // After the dialog has scrolled to its own message, which lies at the foot.
    const timer = setTimeout(() => document.querySelector<HTMLElement>("dialog [aria-invalid=true]")?.focus(), 50);
    return () => clearTimeout(timer);
  }, [faults]);
  const name = platform?.name ?? pasted(texts.name ?? "");

  /** Takes in a colleague's change, and keeps what was typed here. */
  async function catchUp(): Promise<Mistake> {
    const { settings, version } = (await staff.platform(name)).platform;
    const theirs = textsOf(settings ?? {});
    const changed = [...fieldsOf(theirs.protocol), OTHERS].filter(({ path }) => theirs[path] !== read.texts[path]);
    const isMine = ({ path }: Setting): boolean => texts[path] !== read.texts[path] && texts[path] !== theirs[path];
    const taken = changed.filter((field) => !isMine(field)).map(({ path }) => [path, theirs[path]]);
    const clashes = changed
      .filter(isMine)
      .map(({ path }) => [path, `Saving replaces theirs: ${theirs[path] || "none"}`]);
    setRead({ version, texts: theirs });
    setTexts({ ...texts, ...Object.fromEntries(taken) });
    setFaults(Object.fromEntries(clashes));
    const labels = changed.map(({ label }) => `“${label}”`).join(", ") || "these settings";
    return new Mistake(
      `Someone has just changed ${labels}. The form now has their change and yours. Check it, and save again.`,
    );
  }

  function marked(found: Texts): Mistake {
    setFaults(found);
    return new Mistake("Nothing was saved. Put the marked fields right.");
  }

  async function inWords(error: unknown): Promise<unknown> {
    if (error instanceof FieldFault) return marked({ [error.path]: error.message });
    if (!(error instanceof CroupierError)) return error;
    if (error.code === "set-in-config")
      return marked({ name: "The config file names a casino so. It can be changed only there." });
    if (error.code === "settings-changed")
      return platform ? catchUp() : marked({ name: "There is a casino of this name already." });
    const errors = (error.facts.errors ?? []) as { path: string; message: string }[];
    const ofName = errors.find(({ path }) => path === "name");
    if (ofName) return marked({ name: `It ${ofName.message}.` });
    return errors.some(({ path }) => path.startsWith("settings")) ? marked(faultsByField(errors, texts)) : error;
  }

  async function act({ why, options }: Filled): Promise<string> {
    setFaults({});
    try {
      await staff.configurePlatform(name, { settings: settingsIn(texts), version: read.version, ...why }, options);
    } catch (error) {
      throw await inWords(error);
    }
    relearn();
    if (platform) return `The settings of ${name} are saved. They hold everywhere within 5 seconds.`;
    location.assign(linkToCasino(name, { view: "connection" }));
    return `${name} is added. Send it what this page shows.`;
  }

  const type = (path: string, text: string): void => setTexts((old) => ({ ...old, [path]: text }));
  const show = (fields: readonly Setting[], required = false): JSX.Element[] =>
    fields.map((field) => (
      <TextField
        key={field.path}
        field={field}
        text={texts[field.path] ?? ""}
        fault={faults[field.path]}
        required={required}
        onType={(text) => type(field.path, text)}
      />
    ));
  return (
    <ActDialog
      title={platform ? `Change ${name}` : "Add a casino"}
      confirm={platform ? "Save" : "Add the casino"}
      wide
      act={act}
    >
      <div class="fields settings">
        {!platform && show([NAME], true)}
        <div>
          <Choice
            label={PROTOCOL.label}
            options={protocols.map((each) => [each, formOf(each).name])}
            value={texts.protocol}
            aria-invalid={faults.protocol !== undefined}
            onChange={(event) => type(PROTOCOL.path, event.currentTarget.value)}
          />
          <small class="bad">{faults.protocol}</small>
        </div>
        {show(formOf(texts.protocol ?? "").settings, true)}
      </div>
      <h3>Its page and rules</h3>
      <p class="muted">What is left empty is as the deployment’s config has it. Put commas between a list’s items.</p>
      <div class="fields settings">{show([...PAGE_SETTINGS, ...PLAY_SETTINGS, OTHERS])}</div>
    </ActDialog>
  );
}
