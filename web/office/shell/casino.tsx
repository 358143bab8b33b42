// A casino's own staff work in one casino at a time. The address names it before the `#`, so that every link keeps it.
import type { JSX } from "preact";
import type { StaffClient, StaffMember } from "../../../client/index.ts";
import { useStaff } from "../parts/staff.ts";

export const ownCasinos = ({ platformRoles }: StaffMember): string[] => Object.keys(platformRoles);

/** Null is the whole deployment. */
export function chosenCasino(me: StaffMember): string | null {
  const asked = new URLSearchParams(location.search).get("casino");
  const own = ownCasinos(me);
  return own.find((name) => name === asked) ?? (me.roles.length > 0 ? null : (own[0] ?? null));
}

export const addressIn = (casino: string, hash = ""): string => `?${new URLSearchParams({ casino })}${hash}`;

/** The server cuts every answer to all of a person's casinos. This cuts the lists further, to the one that they chose. */
export const cutTo = (staff: StaffClient, platform: string): StaffClient => ({
  ...staff,
  allRounds: (query) => staff.allRounds({ ...query, platform }),
  significantEvents: (query) => staff.significantEvents({ ...query, platform }),
  dailyReport: (query) => staff.dailyReport({ ...query, platform }),
  gamesReport: (query) => staff.gamesReport({ ...query, platform }),
  rtpReport: (query) => staff.rtpReport({ ...query, platform }),
  reportCsv: (name, query) => staff.reportCsv(name, { ...query, platform }),
  exports: (query) => staff.exports({ ...query, platform }),
  startExport: (terms, options) =>
    staff.startExport(terms.kind === "player-data" ? terms : { ...terms, platform }, options),
  async platforms() {
    const answer = await staff.platforms();
    return { ...answer, platforms: answer.platforms.filter(({ name }) => name === platform) };
  },
  async webhooks() {
    return { items: (await staff.webhooks()).items.filter(({ name }) => name.startsWith(`${platform}:`)) };
  },
});

/** Says whose back office this is, and lets staff of several choose. */
export function CasinoChoice(): JSX.Element {
  const { me, casino } = useStaff();
  const choices = [...(me.roles.length > 0 ? [""] : []), ...ownCasinos(me)];
  if (choices.length === 1) return <small class="muted">{casino ?? me.operator}</small>;
  return (
    <select
      aria-label="Your casino"
      value={casino ?? ""}
      onChange={(event) => location.assign(addressIn(event.currentTarget.value))}
    >
      {choices.map((name) => (
        <option key={name} value={name}>
          {name || "All casinos"}
        </option>
      ))}
    </select>
  );
}
