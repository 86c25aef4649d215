/** Where a performer, a keyboard or a gamepad takes over a player of the live match. */

import { useEffect, useState } from "preact/hooks";
import { watchOnly } from "../../../desk/state";
import { Button } from "../../../ui/Button";
import { useStore } from "../../../ui/store";
import { attempt } from "../../../ui/Toasts";
import { useShowState } from "../../../ui/use-show";
import type { OnAir } from "../../../wire/messages";
import type { LiveMatch } from "../live/live";
import type { Viewing } from "../viewing";
import { SeatCard } from "./SeatCard";
import { type Control, Seats } from "./seats";
import { gamepads } from "./sticks";
import "./play.css";

export interface PlayProps {
  live: LiveMatch;
  onAir: OnAir;
  viewing: Viewing;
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

/** It stays mounted behind the side panel's other tabs, so that a stick plays on. */
export function PlayPanel({ live, onAir, viewing }: PlayProps) {
  const watching = useStore(watchOnly);
  return (
    <div class="play">
      {!watching && <Dugout live={live} viewing={viewing} />}
      {watching &&
        onAir.performed.map(({ side, shirt, name }) => (
          <b key={`${side} ${shirt}`}>
            {name} plays number {shirt} of {live.fixture.teams[side].name}
          </b>
        ))}
    </div>
  );
}
