/** The figures of what the room shows: a take, a rig or the stream. */

import { useStore } from "../../ui/store";
import type { PerformerStatus, VolumeState } from "../../wire/messages";
import { stream } from "./live";
import { reel } from "./state";

const amount = (value: number | null | undefined, unit: string, digits = 1) =>
  value == null ? undefined : `${value.toFixed(digits)} ${unit}`;

export function Figures({ status, rig }: { status?: PerformerStatus; rig: VolumeState | null }) {
  const [sheet, live] = [useStore(reel)?.sheet, useStore(stream)];
  let figures: Record<string, string | undefined> = {};
  if (sheet) {
    figures = {
      Rate: `${Number(sheet.rate.toFixed(1))} Hz`,
      Length: amount(sheet.frames / sheet.rate, "s"),
      Labeled: sheet.names.length ? amount(sheet.percent_labeled, "%") : "none",
      "Unused points": sheet.unused_points.toFixed(1),
    };
  } else if (rig) {
    figures = {
      Error: amount(rig.report?.error_px, "px", 2),
      "Length error": amount(rig.report?.length_error_mm, "mm", 2),
      "Usable volume": amount(rig.usable?.cubic_metres, "m³", 0),
      Labeled: rig.sees === "markers" ? amount(live?.percent_labeled, "%") : undefined,
    };
  } else if (live && status?.rate) {
    figures = {
      Rate: amount(status.rate, "Hz", 0),
      Delay: amount(status.delay_ms, "ms"),
      Markers: live.points.toFixed(0),
      Labeled: amount(live.percent_labeled, "%") ?? "none",
    };
  }
  const known = Object.entries(figures).filter(([, value]) => value);
  if (!known.length) return null;
  return (
    <dl class="panel figures">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt class="caption">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
