import * as z from "zod";
import { isoTimeOrNull } from "../round.ts";
import { gameId } from "./schemas.ts";
import { ALL_PLAY, type Switches } from "./switches.ts";

export const switchView = z
  .object({
    game: gameId,
    enabled: z.boolean(),
    changedAt: z.iso.datetime().nullable(),
    changedBy: z.string().nullable(),
    reason: z.string().nullable(),
  })
  .meta({ id: "GameSwitch" });
export type SwitchView = z.infer<typeof switchView>;

export const playSwitchView = switchView.omit({ game: true }).meta({ id: "PlaySwitch" });
export type PlaySwitchView = z.infer<typeof playSwitchView>;

export function viewPlaySwitch(switches: Switches, name: string = ALL_PLAY): PlaySwitchView {
  const { enabled = true, at = null, by = null, reason = null } = switches[name] ?? {};
  return { enabled, changedAt: isoTimeOrNull(at), changedBy: by, reason };
}

export const viewSwitch = (switches: Switches, game: string): SwitchView => ({
  game,
  ...viewPlaySwitch(switches, game),
});
