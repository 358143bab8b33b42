import { type Command, InvalidArgumentError } from "commander";

/** Commander's own parsers cannot wait for an import, and these need code that is too big to load at every start. */
const PARSERS: Record<string, (text: string) => Promise<string>> = {
  async timeZone(text) {
    const { isTimeZone, NOT_A_TIME_ZONE } = await import("../functions/core/config/time-zone.ts");
    if (isTimeZone(text)) return text;
    throw new InvalidArgumentError(`It ${NOT_A_TIME_ZONE}.`);
  },
  async publicUrl(text) {
    const { data, error } = (await import("../functions/core/config/addresses.ts")).publicUrl.safeParse(text);
    if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message}.`);
    return data;
  },
};

/** Parses those options for any command that was given them, before it runs. */
export async function parseLateOptions(command: Command): Promise<void> {
  for (const option of command.options) {
    const name = option.attributeName();
    const parse = PARSERS[name];
    if (!parse || command.getOptionValueSource(name) === "default" || !(name in command.opts())) continue;
    const text = command.getOptionValue(name);
    const value = await parse(text).catch((error: Error) => {
      if (!(error instanceof InvalidArgumentError)) throw error;
      return command.error(`error: option '${option.flags}' argument '${text}' is invalid. ${error.message}`);
    });
    command.setOptionValue(name, value);
  }
}
