import { lacksCamera, sourceName } from "../desk/sources";
import { performerColour } from "../ui/colours";
import { capital } from "../ui/words";
import type { SourceHealth } from "../wire/messages";
import { Delay } from "./Delay";
import { Trend } from "./Trend";
import { count, milliseconds } from "./words";

/** One performer's source: how it is, what to do about it, and where its frames' time goes. */
export function SourceCard({ health }: { health: SourceHealth }) {
  const { name, source, status, delay, stages, rates, delays_ms, reconnects, malformed } = health;
  const colour = performerColour(status.id);
  const advice = status.message + (lacksCamera(status) ? " Or choose a source in Settings." : "");
  const lately = delay && delays_ms[delays_ms.length - 1];
  const faults = [
    reconnects && `${count(reconnects)} reconnect${reconnects > 1 ? "s" : ""}`,
    malformed && `${count(malformed)} malformed message${malformed > 1 ? "s" : ""}`,
  ].filter(Boolean);
  return (
    <section class="card" aria-label={name}>
      <div class="card-title">
        <span class="swatch" style={{ background: colour }} />
        <div>
          <h3 class="name">{name}</h3>
          <span class="caption vitals-source">{sourceName(source)}</span>
        </div>
        <span class={`caption state ${status.state}`}>{capital(status.state)}</span>
      </div>
      {advice && <p class={`vitals-advice ${status.state}`}>{advice}</p>}
      {delay && <Delay whole={delay} stages={stages} />}
      {rates.some(Boolean) && (
        <div class="trends">
          <Trend
            name="Rate"
            value={count(status.rate)}
            unit="Hz"
            values={rates}
            least={30}
            colour={colour}
          />
          <Trend
            name="Mean delay"
            value={lately ? milliseconds(lately) : "–"}
            unit={lately ? "ms" : ""}
            values={delays_ms}
            least={5}
            colour={colour}
          />
        </div>
      )}
      {faults.length > 0 && <p class="caption">{faults.join(" · ")}</p>}
    </section>
  );
}
