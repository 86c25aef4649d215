/** The distance between every two frames as a picture, with the transitions that it gave. */

import { useEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../../ui/Toasts";
import type { GraphNetwork, GraphSheet } from "../../wire/messages";
import { graphs } from "./api";
import { playhead } from "./players";
import { clipName } from "./state";

const [FAR, NEAR, UNDER] = [
  [13, 16, 30],
  [92, 108, 200],
  [255, 178, 96],
];

export function Matrix({ sheet, network }: { sheet: GraphSheet; network: GraphNetwork }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [distances, setDistances] = useState<Float32Array>();
  useEffect(() => {
    let wanted = true;
    void attempt("The distances are not shown", graphs.matrix(network.name)).then(
      (found) => wanted && setDistances(found),
    );
    return () => {
      wanted = false;
    };
  }, [sheet.revision, network.name]);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (pen && distances) paint(pen, distances, sheet, network);
  }, [distances]);

  function seek({ offsetY }: MouseEvent) {
    const total = sheet.clips.reduce((sum, { frames }) => sum + frames, 0);
    let frame = (total * offsetY) / (canvas.current?.clientHeight ?? 1);
    for (const { name, frames } of sheet.clips) {
      if (frame >= 0 && frame < frames) {
        clipName.set(name);
        playhead.set(frame / sheet.rate);
      }
      frame -= frames;
    }
  }

  return (
    <figure class="matrix">
      <canvas ref={canvas} aria-label="The distance matrix" onClick={seek} />
      <figcaption class="caption">
        <b>Amber</b> is under the threshold. Dots are transitions.
      </figcaption>
    </figure>
  );
}

function paint(
  pen: CanvasRenderingContext2D,
  distances: Float32Array,
  { clips }: GraphSheet,
  { threshold, nodes, edges }: GraphNetwork,
): void {
  const size = Math.sqrt(distances.length);
  Object.assign(pen.canvas, { width: size, height: size });
  const picture = pen.createImageData(size, size);
  const mean = distances.reduce((sum, each) => sum + each) / distances.length;
  for (const [at, distance] of distances.entries()) {
    const near = Math.max(0, 1 - distance / (1.7 * mean)) ** 1.5;
    const shade = FAR.map((far, channel) => far + near * (NEAR[channel] - far));
    picture.data.set([...(distance < threshold ? UNDER : shade), 255], 4 * at);
  }
  pen.putImageData(picture, 0, 0);
  const scale = size / clips.reduce((sum, { frames }) => sum + frames, 0);
  let start = 0;
  pen.fillStyle = "#ffffff30";
  for (const { frames } of clips.slice(0, -1)) {
    start += frames * scale;
    pen.fillRect(start, 0, 1, size);
    pen.fillRect(0, start, size, 1);
  }
  const ends = new Map(nodes.map(({ id, start, stop }) => [id, id + stop - start]));
  pen.fillStyle = "#fff";
  for (const { source, target, blended } of edges) {
    if (blended) pen.fillRect(target * scale - 1, (ends.get(source) ?? 0) * scale - 1, 2.5, 2.5);
  }
}
