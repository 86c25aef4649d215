/** How the show is running: its audience, each source, and the machine. */

import { capital, clock } from "../ui/words";
import type { Vitals } from "../wire/messages";
import { SourceCard } from "./SourceCard";
import { Trend } from "./Trend";
import { useVitals } from "./use-vitals";
import { count, PLACES, REASONS } from "./words";
import "./status.css";

const latest = (values: number[]) => (values.length ? count(values[values.length - 1]) : "–");

export function StatusPanel() {
  const { vitals, trouble } = useVitals();
  return (
    <div class={trouble ? "vitals stale" : "vitals"}>
      {trouble && (
        <p class="vitals-advice lost" role="status">
          No news: {trouble}. The panel goes on by itself.
        </p>
      )}
      {vitals?.notice && <p class="vitals-advice lost">{capital(vitals.notice)}</p>}
      {vitals && (
        <>
          <Audience vitals={vitals} />
          {vitals.sources.map((health) => (
            <SourceCard key={health.status.id} health={health} />
          ))}
          <Machine vitals={vitals} />
        </>
      )}
    </div>
  );
}

function Audience({ vitals: { viewers, trends, dropped } }: { vitals: Vitals }) {
  const places = Object.entries(dropped).filter(([, frames]) => frames);
  const total = places.reduce((sum, [, frames]) => sum + frames, 0);
  const lately = trends.dropped.reduce((sum, frames) => sum + frames, 0);
  return (
    <section class="card" aria-label="Audience">
      <div class="trends">
        <Trend
          name="Viewers"
          value={count(viewers)}
          values={trends.viewers}
          least={4}
          colour="var(--good)"
        />
        <Trend
          name="Dropped frames"
          value={count(lately)}
          unit="this minute"
          values={trends.dropped}
          least={30}
          colour={lately ? "var(--accent)" : "var(--good)"}
        />
      </div>
      {total > 0 && (
        <details class="vitals-more">
          <summary>{count(total)} dropped since the start</summary>
          {places.map(([place, frames]) => (
            <Tally key={place} name={PLACES[place][0]} note={PLACES[place][1]} value={frames} />
          ))}
        </details>
      )}
    </section>
  );
}

function Machine({ vitals }: { vitals: Vitals }) {
  const { trends, uptime_s, recording, unrecorded } = vitals;
  const refusals = Object.entries(vitals.refusals);
  const refused = refusals.reduce((sum, [, times]) => sum + times, 0);
  return (
    <section class="card" aria-label="Server">
      <div class="vitals-tally">
        <h3>Server</h3>
        <span class="caption">Up {clock(uptime_s)}</span>
      </div>
      <div class="trends">
        <Trend
          name="Processor"
          value={latest(trends.cpu_percent)}
          unit="% of a core"
          values={trends.cpu_percent}
          least={100}
        />
        <Trend
          name="Memory"
          value={latest(trends.memory_mb)}
          unit="MB"
          values={trends.memory_mb}
          least={500}
        />
      </div>
      {recording && (
        <div class="vitals-tally">
          <span class="state lost">Recording {clock(recording.seconds)}</span>
          <span>{unrecorded ? `${count(unrecorded)} frames lost` : "Every frame kept"}</span>
        </div>
      )}
      {refused > 0 && (
        <details class="vitals-more">
          <summary>{count(refused)} refused</summary>
          {refusals.map(([reason, times]) => (
            <Tally key={reason} name={REASONS[reason]} value={times} />
          ))}
        </details>
      )}
    </section>
  );
}

function Tally({ name, note, value }: { name: string; note?: string; value: number }) {
  return (
    <div class="vitals-tally">
      <span>
        {name}
        {note && <span class="caption">{note}</span>}
      </span>
      <span>{count(value)}</span>
    </div>
  );
}
