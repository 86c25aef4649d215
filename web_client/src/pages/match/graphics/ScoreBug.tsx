/** Teams, score and clock, in the corner of the picture. */

import { RATE } from "../../../match/timeline";
import { clockAt, clockFace } from "../story/clock";
import { colourOf, shortNames } from "../story/names";
import { shootOut } from "../story/statistics";
import type { Viewing } from "../viewing";

/** A late viewer has the server's word for it until the rows have come. */
function standing({ timeline, t, ready, live }: Viewing) {
  if (ready) return { score: timeline.score(t), clock: clockAt(timeline, t) };
  const { score = [0, 0], period = 1, tick = 0, period_tick = 0 } = live?.board ?? {};
  return { score, clock: { period, played: (tick - period_tick) / RATE } };
}

export function ScoreBug({ viewing }: { viewing: Viewing }) {
  const { timeline, t, ready } = viewing;
  const { teams } = timeline.header;
  const { score, clock } = standing(viewing);
  const [face, added] = clockFace(clock);
  const names = shortNames(teams);
  const kicks = ready ? shootOut(timeline, t) : null;
  const reds = timeline.eventsBetween(0, t).filter(({ type }) => type === "red");
  const team = (side: number) => (
    <span class="team" title={teams[side].name} style={{ "--kit": colourOf(teams[side]) }}>
      {names[side]}
      {reds.map(
        (red) => red.side === side && <i key={red.tick} class="booking red" title="Red card" />,
      )}
    </span>
  );
  const label = `${teams[0].name} ${score[0]}, ${teams[1].name} ${score[1]}`;
  return (
    <div class="score-bug">
      <div class="score" role="img" aria-label={`${label}, ${face}${added}`}>
        <time>{face}</time>
        {team(0)}
        <b key={label}>
          {score[0]}
          <span>–</span>
          {score[1]}
        </b>
        {team(1)}
      </div>
      {added && <time class="added">{added}</time>}
      {kicks?.map((taken, side) => (
        <p key={names[side]} class="kicks">
          <span>{names[side]}</span>
          {taken.map((scored, turn) => (
            <span key={turn} class={scored ? "scored" : "missed"}>
              {scored ? "●" : "✕"}
            </span>
          ))}
        </p>
      ))}
    </div>
  );
}
