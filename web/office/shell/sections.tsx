import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Place } from "../../page/address.ts";
import { CasinoPage } from "../casinos/casino-page.tsx";
import { CasinosPage } from "../casinos/casinos-page.tsx";
import { TransactionPage } from "../casinos/waiting.tsx";
import { EventsPage } from "../events/events-page.tsx";
import { ExportsPage } from "../exports/exports-page.tsx";
import { FloorPage } from "../floor/floor-page.tsx";
import { useStaff } from "../parts/staff.ts";
import { PlayerPage } from "../player/player-page.tsx";
import { ReportsPage } from "../reports/reports-page.tsx";
import { RoundPage } from "../rounds/round-page.tsx";
import { RoundsPage } from "../rounds/rounds-page.tsx";
import { SystemPage } from "../system/system-page.tsx";
import { TablesPage } from "../tables/tables-page.tsx";
import { addressIn, ownCasinos } from "./casino.tsx";
import { FindPage } from "./search.tsx";

interface Section {
  path: string;
  name: string;
  /** An outline on a square of 20. */
  icon: string;
  Page(): JSX.Element;
}

const SECTIONS: readonly Section[] = [
  { path: "floor", name: "Floor", icon: "M3 3h6v8H3zM12 3h5v4h-5zM12 10h5v7h-5zM3 14h6v3H3z", Page: FloorPage },
  { path: "rounds", name: "Rounds", icon: "M3 5h9v12H3zM8 5V3h9v12h-5", Page: RoundsPage },
  { path: "tables", name: "Tables", icon: "M2 6h16a8 9 0 0 1-16 0zM7 10h6", Page: TablesPage },
  { path: "events", name: "Significant events", icon: "M5 18V3h11l-3 4 3 4H5", Page: EventsPage },
  { path: "casinos", name: "Casinos", icon: "M3 7h13l-3-3M17 13H4l3 3", Page: CasinosPage },
  { path: "reports", name: "Reports", icon: "M3 3v14h14M7 13V9M11 13V5M15 13v-3", Page: ReportsPage },
  { path: "exports", name: "Exports", icon: "M10 3v10M6 9l4 4 4-4M3 14v3h14v-3", Page: ExportsPage },
  { path: "system", name: "System", icon: "M2 10h4l2-6 4 12 2-6h4", Page: SystemPage },
];

/** Shared tables are the deployment's, and of the system a casino has only its webhooks. */
export function sectionsFor(casino: string | null): readonly Section[] {
  if (casino === null) return SECTIONS;
  const names: Record<string, string> = { casinos: "Casino", system: "Webhooks" };
  return SECTIONS.filter(({ path }) => path !== "tables").map((each) => ({
    ...each,
    name: names[each.path] ?? each.name,
  }));
}

/** Staff of several casinos have each one's roles only there, so a page of another leads over to it. */
function useOtherCasino([first, id]: Place["path"]): boolean {
  const { me, casino } = useStaff();
  const owner = first === "players" || first === "casinos" ? id?.split(":", 1)[0] : undefined;
  const other = casino === null ? undefined : ownCasinos(me).find((name) => name === owner && name !== casino);
  useEffect(() => void (other && location.replace(addressIn(other, location.hash))), [other]);
  return other !== undefined;
}

export function CurrentPage({ path: parts }: Place): JSX.Element | null {
  const { casino } = useStaff();
  const [first, id, part] = parts;
  if (useOtherCasino(parts)) return null;
  if (first === "players" && id) return <PlayerPage playerId={id} />;
  if (first === "rounds" && id) return <RoundPage id={id} firstSeat={Number(part)} />;
  if (first === "casinos" && id && part) return <TransactionPage platform={id} id={part} />;
  if (first === "casinos" && id) return <CasinoPage name={id} />;
  if (first === "find") return <FindPage />;
  const { Page = FloorPage } = sectionsFor(casino).find(({ path }) => path === first) ?? {};
  return <Page />;
}
