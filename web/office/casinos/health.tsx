import type { JSX } from "preact";
import type { PlatformsAnswer } from "../../../client/index.ts";
import { Status } from "../parts/cells.tsx";

export type Casino = PlatformsAnswer["platforms"][number];

export function Health({ casino: { health, suspended, retired } }: { casino: Casino }): JSX.Element {
  return (
    <>
      <Status of={health} /> {suspended && <Status of="suspended" />} {retired && <Status of="retired" />}
    </>
  );
}
