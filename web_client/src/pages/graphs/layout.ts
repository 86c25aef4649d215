/** A tidy drawing of a motion graph. Each clip is a lane in which time runs to the right, so that
 * only transitions cross anything, and lanes with many between them are neighbours. */

import type { GraphNetwork } from "../../wire/messages";

/** Shares of the drawing's width and height. */
export type Place = [number, number];

export interface Layout {
  places: Map<number, Place>;
  /** Where each clip's name goes. */
  labels: { clip: string; y: number }[];
  columns: number;
  rows: number;
}

/** Lanes want this many times the room between them that nodes want along them. */
const LANE_GAP = 1.8;

/** `aspect` is the drawing's width over its height. A long clip wraps, as a line of text does. */
export function layOut(network: GraphNetwork, aspect: number): Layout {
  const lanes = orderedLanes(network);
  const longest = Math.max(...lanes.map((lane) => lane.length));
  const rowsFor = (columns: number) =>
    lanes.reduce((sum, lane) => sum + Math.ceil(lane.length / columns), 0);
  const room = (columns: number) => Math.min(aspect / columns, 1 / rowsFor(columns) / LANE_GAP);
  let columns = longest;
  for (let fewer = longest; fewer > 1; fewer--) {
    if (room(fewer) > 1.25 * room(columns)) columns = fewer;
  }
  const layout: Layout = { places: new Map(), labels: [], columns, rows: rowsFor(columns) };
  let row = 0.5;
  for (const lane of lanes) {
    const across = Math.ceil(lane.length / Math.ceil(lane.length / columns));
    layout.labels.push({ clip: lane[0].clip, y: row / layout.rows });
    for (const [at, { id }] of lane.entries()) {
      const y = (row + Math.floor(at / across)) / layout.rows;
      layout.places.set(id, [((at % across) + 0.5) / across, y]);
    }
    row += Math.ceil(lane.length / across);
  }
  return layout;
}

/** Each next lane is the one with the most transitions to the last few. */
function orderedLanes({ nodes, edges }: GraphNetwork) {
  const clips = [...new Set(nodes.map(({ clip }) => clip))];
  const laneOf = new Map(nodes.map(({ id, clip }) => [id, clips.indexOf(clip)]));
  const ties = clips.map(() => clips.map(() => 0));
  for (const { source, target } of edges) {
    const [a = 0, b = 0] = [laneOf.get(source), laneOf.get(target)];
    ties[a][b]++;
    ties[b][a]++;
  }
  const [order, left] = [[0], [...clips.keys()].slice(1)];
  while (left.length) {
    const pulls = left.map((lane) =>
      order.reduce((pull, placed) => pull / 2 + ties[placed][lane], 0),
    );
    order.push(...left.splice(pulls.indexOf(Math.max(...pulls)), 1));
  }
  return order.map((lane) => nodes.filter(({ clip }) => clip === clips[lane]));
}
