/** One person who plays: their player, what they ask of him, and their lesson. */

import { Button } from "../../../ui/Button";
import { attempt } from "../../../ui/Toasts";
import { counted } from "../../../ui/words";
import type { SeatPose, SeatState } from "../../../wire/messages";
import type { LiveMatch } from "../live/live";
import type { Control, Seats } from "./seats";

const POSES: Record<SeatPose, [label: string, order: string]> = {
  rest: ["Rest", "Stand at ease"],
  forward: ["Forward", "Lean forward"],
  back: ["Back", "Lean back"],
  left: ["Left", "Lean left"],
  right: ["Right", "Lean right"],
  left_knee: ["Left step", "Raise your left knee"],
  right_knee: ["Right step", "Raise your right knee"],
  left_kick: ["Left kick", "Hold a left kick"],
  right_kick: ["Right kick", "Hold a right kick"],
};
const ALL = Object.keys(POSES) as SeatPose[];
const HELP: Record<string, string[][]> = {
  keys: [
    ["W A S D", "Run, as do the arrows. Shift sprints"],
    ["E", "Run at the ball, or with it at goal"],
    ["Space", "Kick or tackle"],
    ["J  K  L", "Pass, shoot, lob"],
  ],
  pad: [
    ["Left stick", "Run. The right trigger sprints"],
    ["LB", "Run at the ball, or with it at goal"],
    ["A  B  X", "Pass, shoot, lob; or tackle"],
  ],
  body: [
    ["Lean", "Run that way"],
    ["Jog", "Run at the ball, or with it at goal"],
    ["Swing a leg", "Pass, shoot near goal, or tackle"],
  ],
};

interface Props {
  seat: SeatState;
  seats: Seats;
  live: LiveMatch;
  /** If it was taken on this page. */
  control?: Control;
}

function Lesson({ seat, seats }: Pick<Props, "seat" | "seats">) {
  const teach = (poses: SeatPose[]) => attempt("Nothing was taught", seats.teach(seat.id, poses));
  return (
    <details>
      <summary>Teach your own poses</summary>
      <p>Choose one, and hold any pose for it as the count ends. An arm can kick.</p>
      <div class="poses">
        {ALL.map((pose) => (
          <Button key={pose} pressed={seat.taught.includes(pose)} onClick={() => teach([pose])}>
            {POSES[pose][0]}
          </Button>
        ))}
        <Button look="primary" onClick={() => teach(ALL)}>
          Teach all
        </Button>
        <Button look="quiet" disabled={!seat.taught.length} onClick={() => teach([])}>
          Forget
        </Button>
      </div>
    </details>
  );
}

export function SeatCard({ seat, seats, live, control }: Props) {
  const { name, side, shirt, stick, kicks, swings, teaching } = seat;
  const team = live.fixture.teams[side];
  const player = [...team.eleven, ...team.bench].find((each) => each.shirt === shirt);
  const byBody = seat.performer !== null;
  const away = teaching ? "learning" : byBody ? "nobody in view" : "no signal";
  return (
    <section class="seat" aria-label={name}>
      <svg viewBox="-12 -12 24 24" role="img" aria-label="The way you run">
        <circle class="dial" r="10" />
        <circle class="pace" r={10 * stick.chase} />
        {swings > 0 && <circle key={swings} class="swing" r="10" />}
        <circle class="knob" r="2.6" cx={-8 * stick.left} cy={-8 * stick.forward} />
      </svg>
      <div>
        <b class="name">{name}</b>
        <span class="name">{player && `${shirt} ${player.name}`}</span>
        <span class={`state ${seat.playing ? "live" : "waiting"}`}>
          {seat.playing ? "Playing" : `The agent plays${player ? `: ${away}` : ""}`}
        </span>
        <output>{counted(kicks, "kick")}</output>
      </div>
      <Button onClick={() => attempt("They are still playing", seats.leave(seat.id))}>Leave</Button>
      {teaching && (
        <p role="timer">
          {POSES[teaching][1]} <b>{Math.ceil(seat.countdown_s)}</b>
        </p>
      )}
      {seat.problem && <p role="alert">{seat.problem}</p>}
      <dl>
        {HELP[byBody ? "body" : (control?.split(":")[0] ?? "")]?.map(([what, does]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      {byBody && <Lesson seat={seat} seats={seats} />}
    </section>
  );
}
