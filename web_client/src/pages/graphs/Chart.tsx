/** One group's graph, to watch, pan, zoom and edit. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { fitCanvas } from "../../ui/canvas";
import { useStore } from "../../ui/store";
import type { GraphNetwork, GraphSheet } from "../../wire/messages";
import { graphs } from "./api";
import { Drawing, MARGIN, type View } from "./drawing";
import { layOut, type Place } from "./layout";
import { beat, playhead, reel } from "./players";
import { change, clipName, groupColour, groupNumber, piece, STEP, step } from "./state";
import { useSize } from "./use-size";

const HOME: View = { zoom: 1, x: 0, y: 0 };
const NUDGE_PX = 12;
const ARROWS: Record<string, Place | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Chart({ sheet, number }: { sheet: GraphSheet; number: number }) {
  const network = sheet.networks[number];
  const group = network.name;
  const [base, top] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const size = useSize(base);
  const [view, setView] = useState(HOME);
  const [held, hold] = useState<Record<string, Place>>({});
  const grip = useRef<{ node?: number; moved: number } | null>(null);
  const [chosen, now, clip] = [useStore(piece), useStore(step), useStore(clipName)];
  const own = chosen?.group === group ? chosen : null;
  const layout = useMemo(() => layOut(network, size[0] / size[1]), [network, size]);
  const drawing = useMemo(() => {
    const dragged = { ...sheet.places[group], ...held };
    return new Drawing(network, layout, dragged, groupColour(number), view, size);
  }, [layout, sheet.places, held, view]);

  useEffect(() => {
    const pen = base.current?.getContext("2d");
    if (!pen) return;
    fitCanvas(pen);
    drawing.paintAll(pen);
  }, [drawing]);
  useEffect(() => {
    const pen = top.current?.getContext("2d");
    let painted = "";
    const paint = () => {
      const lit = reel.value
        ? now === STEP.edit && chosen
          ? [own?.kind === "node" ? own.id : null, own?.kind === "edge" ? own.id : null]
          : [nodeAt(network, clip, playhead.value * sheet.rate)]
        : [beat.value?.nodes[number], beat.value?.edges[number]];
      if (!pen || `[${lit}]` === painted) return;
      painted = `[${lit}]`;
      pen.canvas.dataset.lit = `${lit[0] ?? ""}`;
      fitCanvas(pen);
      drawing.paintLit(pen, lit[0], lit[1]);
    };
    const stops = [beat, playhead, reel].map((store) => store.watch(paint));
    return () => void stops.map((stop) => stop());
  }, [drawing, chosen, now, clip]);

  function choose(found: ReturnType<Drawing["find"]>) {
    piece.set(found && { group, ...found });
    groupNumber.set(number);
    if (found) step.set(STEP.edit);
  }

  async function drop(moved: Record<string, Place>) {
    hold(moved);
    await change(null, "It was not moved", ({ places }) =>
      graphs.place({ places: { ...places, [group]: { ...places[group], ...moved } } }),
    );
    hold((newest) => (newest === moved ? {} : newest));
  }

  function onPointerDown({ offsetX, offsetY, pointerId }: PointerEvent) {
    const found = drawing.find(offsetX, offsetY);
    grip.current = { node: found?.kind === "node" ? found.id : undefined, moved: 0 };
    top.current?.setPointerCapture(pointerId);
  }

  function onPointerMove({ offsetX, offsetY, movementX, movementY }: PointerEvent) {
    if (!grip.current) return;
    grip.current.moved += Math.hypot(movementX, movementY);
    const { node, moved } = grip.current;
    if (moved < 4) return;
    if (node !== undefined) hold({ [node]: drawing.place(offsetX, offsetY) });
    else setView((last) => within({ ...last, x: last.x + movementX, y: last.y + movementY }, size));
  }

  function onPointerUp({ offsetX, offsetY }: PointerEvent) {
    const { node, moved = 9 } = grip.current ?? {};
    grip.current = null;
    if (moved < 4) choose(drawing.find(offsetX, offsetY));
    else if (node !== undefined) void drop({ [node]: drawing.place(offsetX, offsetY) });
  }

  function zoomAt(factor: number, x: number, y: number) {
    const zoom = Math.min(20, Math.max(1, view.zoom * factor));
    const kept = (pixel: number, offset: number) => pixel - ((pixel - offset) * zoom) / view.zoom;
    const moved = { x: kept(x - MARGIN.left, view.x), y: kept(y - MARGIN.top, view.y) };
    setView(within({ zoom, ...moved }, size));
  }

  function onKeyDown(event: KeyboardEvent) {
    const [way, factor] = [ARROWS[event.key], { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key]];
    if (!way && !factor) return;
    event.preventDefault();
    event.stopPropagation();
    const edge = network.edges.find(({ id }) => own?.kind === "edge" && id === own.id);
    const node = edge?.target ?? own?.id;
    const [x, y] = node === undefined ? [size[0] / 2, size[1] / 2] : drawing.pixel(node);
    if (!way) zoomAt(factor ?? 1, x, y);
    else if (node === undefined) choose({ kind: "node", id: network.nodes[0].id });
    else if (event.shiftKey) {
      void drop({ [node]: drawing.place(x + NUDGE_PX * way[0], y + NUDGE_PX * way[1]) });
    } else choose({ kind: "node", id: neighbour(network, drawing, node, way) });
  }

  const blends = network.edges.filter(({ blended }) => blended).length;
  return (
    <section class="chart">
      <canvas ref={base} />
      <canvas
        ref={top}
        tabIndex={0}
        aria-label={`The graph of ${group}. Arrows choose a node, and with Shift they move it.`}
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
        onWheel={(event) => {
          event.preventDefault();
          zoomAt(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
        }}
      />
      <h3>
        <span style={{ color: groupColour(number) }}>{group}</span>
        {network.nodes.length} nodes · {blends} transitions · {Math.round(100 * network.kept)} %
        kept
      </h3>
    </section>
  );
}

function within({ zoom, x, y }: View, [width, height]: number[]): View {
  const held = (offset: number, extent: number) =>
    Math.min(0, Math.max(offset, (1 - zoom) * extent));
  return { zoom, x: held(x, width), y: held(y, height) };
}

function nodeAt({ nodes }: GraphNetwork, name: string, frame: number): number | undefined {
  return nodes.find(({ clip, start, stop }) => clip === name && start <= frame && frame < stop)?.id;
}

/** The nearest node in that direction, or this one. */
function neighbour({ nodes }: GraphNetwork, drawing: Drawing, from: number, [u, v]: Place): number {
  const [x, y] = drawing.pixel(from);
  let [best, least] = [from, Number.POSITIVE_INFINITY];
  for (const { id } of nodes) {
    const [dx, dy] = drawing.pixel(id).map((pixel, axis) => pixel - [x, y][axis]);
    const cost = dx * u + dy * v + 3 * Math.abs(dx * v - dy * u);
    if (dx * u + dy * v > 0.5 && cost < least) [best, least] = [id, cost];
  }
  return best;
}
