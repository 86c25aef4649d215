/** Each camera's picture: its blobs, its masks, where the wand has been, and how well it fits. */

import { useStore } from "../../../ui/store";
import type { CameraGlimpse, RigCamera, VolumeState } from "../../../wire/messages";
import { covered, VISITED } from "./progress";
import { glimpse } from "./volume";

const FULL = 60; // Sightings that make a cell as bright as it gets.

/** They fill the room while there is nothing to see in 3D, and otherwise lie under it. */
export function Pictures({ state }: { state: VolumeState }) {
  const now = useStore(glimpse);
  const failed = state.report?.verdict === "fail";
  const large = !state.calibrated || state.doing === "waving" || failed;
  // A calibration from files that failed is of cameras that the page has no rig for.
  const cameras = failed && !state.doing ? failedCameras(state) : state.cameras;
  if (!cameras.length || !(large || state.sees || state.report)) return null;
  const columns = Math.ceil(Math.sqrt(cameras.length));
  return (
    <ul
      class={large ? "pictures large" : "pictures"}
      aria-label="The cameras' pictures"
      style={{ "--columns": columns, "--rows": Math.ceil(cameras.length / columns) }}
    >
      {cameras.map((camera) => (
        <Picture key={camera.name} camera={camera} state={state} now={now?.cameras[camera.name]} />
      ))}
    </ul>
  );
}

type Shown = Pick<RigCamera, "name" | "size" | "masks">;

function failedCameras({ report, cameras }: VolumeState): Shown[] {
  return (report?.cameras ?? []).map(
    ({ name, grid }) =>
      cameras.find((each) => each.name === name) ?? {
        name,
        size: [grid[0].length, grid.length],
        masks: [],
      },
  );
}

function Picture({
  camera,
  state,
  now,
}: {
  camera: Shown;
  state: VolumeState;
  now?: CameraGlimpse;
}) {
  const { name, size, masks } = camera;
  const waving = state.doing === "waving";
  const fit = waving ? undefined : state.report?.cameras.find((each) => each.name === name);
  const grid = fit?.grid ?? now?.grid ?? [];
  const bumped = state.bumped.includes(name);
  const [width, height] = [size[0] / (grid[0]?.length ?? 1), size[1] / grid.length];
  const percent = (share: number) => `${Math.round(100 * share)} %`;
  const figures = [
    waving && ["Covered", percent(covered(grid))],
    fit?.error_px != null && ["Error", `${fit.error_px.toFixed(2)} px`],
    fit?.length_error_mm != null && ["Length", `${fit.length_error_mm.toFixed(2)} mm`],
    fit && ["Covered", percent(fit.coverage)],
    now && !fit && !waving && ["Blobs", `${now.blobs.length}`],
    !fit && !waving && state.masked && ["Masked", `${masks.length}`],
    now && state.calibrated && !waving && ["Now", `${now.residual_px?.toFixed(2) ?? "–"} px`],
  ].filter((figure): figure is string[] => !!figure);
  const word = bumped ? "bumped" : fit?.verdict;
  return (
    <li class={word} aria-label={name}>
      <svg viewBox={`0 0 ${size[0]} ${size[1]}`} aria-hidden="true">
        <rect class="ground" width={size[0]} height={size[1]} />
        {grid.flatMap((cells, row) =>
          cells.map((count, column) => (
            <rect
              key={`${row} ${column}`}
              class="cell"
              {...{ x: column * width, y: row * height, width, height }}
              fill-opacity={count < (fit ? 1 : VISITED) ? 0 : shade(count, waving)}
            />
          )),
        )}
        <path class="masks" d={dots(masks)} />
        <path class="blobs" d={dots(now?.blobs ?? [])} />
      </svg>
      <h3>
        <span class="name file">{name}</span>
        <span class="word">{word}</span>
      </h3>
      <dl>
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

function shade(count: number, waving: boolean): number {
  return (0.2 + 0.4 * Math.min(1, count / FULL)) * (waving ? 1 : 0.45);
}

const dots = (pixels: [number, number][]) => pixels.map(([x, y]) => `M${x} ${y}h0`).join("");
