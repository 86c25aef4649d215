/** Puts the stadium's modules on `window`, for test_stadium.py to drive with no page around them. */

import { Arena } from "../../web_client/src/match/arena/arena";
import { readMatch } from "../../web_client/src/match/log";
import { fetchOutfit } from "../../web_client/src/match/players/outfit";
import { Squad } from "../../web_client/src/match/players/squad";
import { REFEREE, Timeline } from "../../web_client/src/match/timeline";

const bytes = async (name: string) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const log = await bytes("/probe.match");
const timeline = readMatch(log);
const outfit = await fetchOutfit(timeline.header.teams[0].eleven.map(({ name }) => name));
const plainOutfit = { ...outfit, captured: new Map() };

/** Pose everybody at `t` without drawing, and give the actors by person. */
function pose(squad: Squad, t: number) {
  squad.show(t, timeline.ball(t), () => 60);
  return new Map(squad.present.map(({ actor }) => [actor.person.id, actor]));
}

/** Give `growing` the rows and events that a live viewer has by `tick`. */
function growTo(growing: Timeline, tick: number): void {
  while (growing.lastTick < tick) {
    const t = (growing.lastTick + 1) / 10;
    const xy = (person: number) => timeline.place(person, t)?.toArray().slice(0, 2) ?? [NaN, NaN];
    growing.addRow({
      ball: timeline.ball(t).toArray(),
      referee: xy(REFEREE),
      players: timeline.header.shirts.flatMap((_, person) => xy(person)),
      state: timeline.state(t),
    });
    for (const event of timeline.eventsBetween(t, t)) growing.addEvent(event);
  }
}

const point = (x: number, y: number, z: number) => timeline.ball(0).set(x, y, z);
const joint = ({ skeleton }, name: string) => skeleton.at[skeleton.index[name]].clone();
Object.assign(window, { Arena, Squad, Timeline, readMatch, log, timeline, outfit, plainOutfit });
Object.assign(window, { pose, growTo, point, joint, probed: true });
