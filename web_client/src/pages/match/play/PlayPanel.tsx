/** Where a performer, a keyboard or a gamepad takes over a player of the live match. */

import { useEffect, useState } from "preact/hooks";
import { watchOnly } from "../../../desk/state";
import type { Arena } from "../../../match/arena/arena";
import { Button } from "../../../ui/Button";
import { useStore } from "../../../ui/store";
import { attempt } from "../../../ui/Toasts";
import { useShowState } from "../../../ui/use-show";
import { WATCH_ONLY } from "../../../wire/api";
import type { OnAir } from "../../../wire/messages";
import type { Picture } from "../director/director";
import { DELAY_S, type LiveMatch } from "../live/live";
import type { Viewing } from "../viewing";
import { SeatCard } from "./SeatCard";
import { type Control, Seats } from "./seats";
import { gamepads } from "./sticks";
import "./play.css";

export interface PlayProps {
  /** Null without WebGL. */
  arena: Arena | null;
  live: LiveMatch;
  onAir: OnAir;
  viewing: Viewing;
}

/** Returns the function that stops it. */
function showBodies(arena: Arena, live: LiveMatch, viewing: Viewing): () => void {
  let posed: number[] = [];
  const clear = () => {
    for (const person of posed) arena.setLivePose(person, null);
  };
  const pose = ({ time }: Picture) => {
    clear();
    // Whoever plays here sees the newest pose, as in a mirror.
    const prompt = viewing.atEdge && live.delayS < DELAY_S;
    posed = live.bodies.at(time + (prompt ? 2 * live.delayS : 0)).map(({ side, shirt, values }) => {
      const person = live.personOf(side, shirt);
      arena.setLivePose(person, values);
      return person;
    });
  };
  viewing.beforeDraw.add(pose);
  return () => {
    viewing.beforeDraw.delete(pose);
    clear();
  };
}

function Join({ live, seats }: { live: LiveMatch; seats: Seats }) {
  const { scene } = useShowState();
  const [side, setSide] = useState<0 | 1>(0);
  const [shirt, setShirt] = useState("");
  const [busy, setBusy] = useState(false);
  const { timeline, fixture } = live;
  const { eleven, bench } = fixture.teams[side];
  const players = [...eleven, ...bench].filter((each) => {
    const person = live.personOf(side, each.shirt);
    return person >= 0 && timeline.place(person, timeline.end);
  });
  const used = [...seats.own.values(), ...seats.all.value.map((each) => `body:${each.performer}`)];
  const controls = [
    ...scene.performers.map(({ id, name }) => [`body:${id}`, `Play by body: ${name}`]),
    ["keys", "Play by keyboard"],
    ...gamepads().map(({ index }) => [`pad:${index}`, `Play by gamepad ${index + 1}`]),
  ].filter(([control]) => !used.includes(control));

  async function join(control: Control) {
    setBusy(true);
    await attempt("Nobody joined", seats.join(control, { side, shirt: shirt ? +shirt : null }));
    setBusy(false);
  }
  if (!controls.length) return null;
  return (
    <div class="join">
      <h3>Take over a player</h3>
      <select
        aria-label="Team"
        value={side}
        onChange={({ currentTarget }) => {
          setSide(currentTarget.selectedIndex ? 1 : 0);
          setShirt("");
        }}
      >
        {fixture.teams.map(({ name }, k) => (
          <option key={k} value={k}>
            {name}
          </option>
        ))}
      </select>
      <select aria-label="Player" value={shirt} onChange={(e) => setShirt(e.currentTarget.value)}>
        <option value="">Nearest the ball</option>
        {players.map((each) => (
          <option key={each.shirt} value={each.shirt}>
            {each.shirt} {each.name}
          </option>
        ))}
      </select>
      {controls.map(([control, title], k) => (
        <Button
          key={control}
          look={k ? "plain" : "primary"}
          disabled={busy}
          onClick={() => join(control)}
        >
          {title}
        </Button>
      ))}
      <p>Stand where the camera sees your feet. A gamepad is listed once you press a button.</p>
    </div>
  );
}

function Dugout({ live, viewing }: Pick<PlayProps, "live" | "viewing">) {
  const [seats] = useState(() => new Seats(live, viewing));
  useEffect(() => seats.start(), []);
  return (
    <>
      {useStore(seats.all).map((seat) => (
        <SeatCard
          key={seat.id}
          seat={seat}
          seats={seats}
          live={live}
          control={seats.own.get(seat.id)}
        />
      ))}
      <Join live={live} seats={seats} />
    </>
  );
}

/** Mounted for every viewer of a live match, and seen under the side panel's Play tab. */
export function PlayPanel({ arena, live, onAir, viewing }: PlayProps) {
  const watching = useStore(watchOnly);
  useEffect(() => (arena ? showBodies(arena, live, viewing) : undefined), [arena]);
  return (
    <div class="play">
      {!watching && <Dugout live={live} viewing={viewing} />}
      {watching &&
        onAir.performed.map(({ side, shirt, name }) => (
          <b key={`${side} ${shirt}`}>
            {name} plays number {shirt} of {live.fixture.teams[side].name}
          </b>
        ))}
      {watching && <p>{WATCH_ONLY}</p>}
    </div>
  );
}
