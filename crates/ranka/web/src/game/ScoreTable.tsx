import type { SideScore, Sides } from "../api/generated";
import { t } from "../strings";
import { Stone } from "../ui/Stone";
import { COLOURS } from "./seats";

const PARTS = ["territory", "stones", "prisoners", "komi", "compensation"] as const;

export function ScoreTable({ score }: { score: Sides<SideScore> }) {
  const counted = PARTS.filter(
    (part) => part === "territory" || COLOURS.some((colour) => score[colour][part] !== 0),
  );
  const row = (part: keyof SideScore) => (
    <tr key={part}>
      <th scope="row">{t.score[part]}</th>
      {COLOURS.map((colour) => (
        <td key={colour}>{score[colour][part]}</td>
      ))}
    </tr>
  );
  return (
    <table class="score" aria-label={t.score.caption}>
      <thead>
        <tr>
          <td />
          {COLOURS.map((colour) => (
            <th key={colour} scope="col">
              <Stone colour={colour} />
              {t.colours[colour]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{counted.map(row)}</tbody>
      <tfoot>{row("total")}</tfoot>
    </table>
  );
}
