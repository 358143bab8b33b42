import type { JSX } from "preact";
import type { Table } from "../../../client/index.ts";
import { BET_NAMES, FELT } from "../../words/felt.ts";
import { useSpeech } from "../../words/speech.ts";

export function Placard({ limits }: Pick<Table, "limits">): JSX.Element {
  const { say, chips } = useSpeech();
  const lines = [
    [BET_NAMES.ante, limits.minAnte, limits.maxAnte],
    [BET_NAMES.bonus, limits.minBonus, limits.maxBonus],
  ] as const;
  return (
    <table class="printed">
      <caption>{say(FELT.limits)}</caption>
      <tbody>
        {lines.map(([name, least, most]) => (
          <tr key={name[0]}>
            <th scope="row">{say(name)}</th>
            <td>
              {chips(least)} – {chips(most)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
