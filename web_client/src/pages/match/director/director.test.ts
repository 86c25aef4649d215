import { PerspectiveCamera, type Vector3 } from "three";
import { expect, test } from "vitest";
import { readMatch } from "../../../match/log";
import { RATE, REFEREE, Timeline } from "../../../match/timeline";
import packed from "../exhibition.match?url&inline";
import { commentary } from "../story/commentary";
import { highlights } from "../story/highlights";
import { Viewing } from "../viewing";
import { CAMERAS, type CameraName } from "./cameras";
import { direct, type Picture } from "./director";
import { skipTo, stoppageAt } from "./stoppages";

const match = readMatch(Uint8Array.from(atob(packed.split(",")[1]), (c) => c.charCodeAt(0)));
const ASPECT = 16 / 9;
const pictureAt = (t: number, camera: CameraName = "director", timeline = match) =>
  direct(timeline, t, { camera, zoom: 1, aspect: ASPECT, followed: null });
const times = (from: number, to: number, step: number) =>
  Array.from({ length: (to - from) / step }, (_, k) => from + k * step);

function sees({ shot }: Picture, point: Vector3): boolean {
  const camera = new PerspectiveCamera(shot.fov, ASPECT);
  camera.up.set(0, 0, 1);
  camera.position.copy(shot.position);
  camera.lookAt(shot.target);
  camera.updateMatrixWorld();
  const { x, y, z } = point.clone().project(camera);
  return Math.max(Math.abs(x), Math.abs(y), z) < 1;
}

test.each(Object.keys(CAMERAS) as CameraName[])("the %s camera keeps the ball", (camera) => {
  const playing = times(6, match.end, 1.3).filter((t) => match.state(t).inPlay);
  const kept = playing.filter((t) => sees(pictureAt(t, camera), match.ball(t)));
  expect(kept.length / playing.length).toBeGreaterThan(camera === "main" ? 0.99 : 0.9);
});

test("the main camera pans far more gently than the ball moves", () => {
  const jolts = (place: (t: number) => Vector3) =>
    times(6, 900, 0.1)
      .filter((t) => match.state(t).inPlay && match.state(t + 0.2).inPlay)
      .map(
        (t) =>
          place(t)
            .add(place(t + 0.2))
            .addScaledVector(place(t + 0.1), -2)
            .length() * 100,
      );
  const pan = jolts((t) => pictureAt(t, "main").shot.target);
  expect(Math.max(...pan)).toBeLessThan(Math.max(...jolts((t) => match.ball(t))) / 5);
});

test("a live camera knows nothing that is still to come", () => {
  const past = new Timeline(match.header);
  for (let tick = 0; tick <= 1000; tick++) {
    const t = tick / RATE;
    past.addRow({ ball: match.ball(t).toArray(), referee: [], players: [], state: match.state(t) });
    if (tick < 100 || tick % 7) continue;
    const [early, late] = [past, match].map((each) => pictureAt(t, "main", each).shot);
    expect(early.target.distanceTo(late.target) + Math.abs(early.fov - late.fov)).toBeLessThan(
      1e-3,
    );
  }
});

test.each(["goal", "foul", "offside"])("each %s that stops play is replayed, in view", (type) => {
  const stopping = match.events.filter(
    (event) => event.type === type && !match.state(event.tick / RATE + 0.1).inPlay,
  );
  const places = new Set<string>();
  for (const event of stopping) {
    const t = event.tick / RATE;
    const { done = t } = stoppageAt(match, t + 0.1) ?? {};
    const pictures = times(t, done, 0.1).map((at) => pictureAt(at));
    const replayed = pictures.filter(({ kind, cause }) => kind === "replay" && cause === event);
    const key = replayed.find(({ time, offside }) =>
      type === "offside" ? offside : time >= t - 0.1,
    );
    const subject =
      key && (type === "goal" ? match.ball(key.time) : match.place(event.player, key.time));
    expect(key && subject && sees(key, subject), `${type} at ${t}`).toBe(true);
    expect(skipTo(match, done - 0.1)).toBe(done - 0.1);
    places.add(`${key?.shot.position.toArray()}`);
  }
  expect(places.size).toBe(stopping.length);
  expect(places.size).toBeGreaterThan(1);
});

test("nothing is replayed or skipped while the ball is in play", () => {
  for (const t of times(0, match.end, 0.9)) {
    if (match.state(t).inPlay) expect(pictureAt(t).kind).toBe("play");
    else expect(times(t, skipTo(match, t), 0.5).some((at) => match.state(at).inPlay)).toBe(false);
  }
});

test("a goal is told once it is scored, and not before", () => {
  for (const { tick } of match.events.filter(({ type }) => type === "goal")) {
    const count = (t: number) => [
      commentary(match, t).filter(({ text }) => /goal!/i.test(text)).length,
      highlights(match, t).filter(({ kind }) => kind === "goal").length,
    ];
    const goals = match.score(tick / RATE).reduce((home, away) => home + away);
    expect(count(tick / RATE - 0.05)).toEqual([goals - 1, goals - 1]);
    expect(count(tick / RATE)).toEqual([goals, goals]);
  }
  for (const { text } of commentary(match, match.end))
    expect(text).not.toMatch(/undefined|NaN| {2}| \./);
});

test("a match that is stopped during a replay ends on its last board", () => {
  const goal = match.events.find(({ type }) => type === "goal")?.tick ?? 0;
  const [first, last] = [goal - 20 * RATE, goal + 14 * RATE];
  const stopped = new Timeline(match.header, first);
  for (let tick = first; tick <= last; tick++) {
    const t = tick / RATE;
    const xy = (person: number) => match.place(person, t)?.toArray().slice(0, 2) ?? [NaN, NaN];
    const players = match.header.shirts.flatMap((_, person) => xy(person));
    stopped.addRow({
      ball: match.ball(t).toArray(),
      referee: xy(REFEREE),
      players,
      state: match.state(t),
    });
    for (const event of match.eventsBetween(t, t)) stopped.addEvent(event);
  }
  const viewing = new Viewing(stopped, null);
  viewing.seek(stopped.end - 0.5);
  expect([viewing.finished, viewing.picture(16 / 9).kind]).toEqual([false, "replay"]);
  viewing.advance(1);
  expect([viewing.finished, viewing.picture(16 / 9).kind]).toEqual([true, "play"]);
});
