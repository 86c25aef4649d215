/** Match day: a broadcast, live or on demand, and beside it the story of the match. */

import { useEffect, useState } from "preact/hooks";
import { dropTaker, watchOnly } from "../../desk/state";
import type { Arena } from "../../match/arena/arena";
import { Notice } from "../../ui/Notice";
import { Link } from "../../ui/router";
import { useStore } from "../../ui/store";
import { listenForKeys } from "./actions";
import { Channel } from "./live/live";
import { LIVE_ADDRESS } from "./logs";
import { Matches } from "./panels/Matches";
import { Numbers } from "./panels/Numbers";
import { Commentary, Highlights } from "./panels/Story";
import { PlayPanel } from "./play/PlayPanel";
import type { Projector } from "./projector";
import { Screen } from "./Screen";
import { Transport } from "./Transport";
import { useViewing } from "./use-viewing";
import type { Viewing } from "./viewing";
import "./match.css";
import "./panels/panels.css";

const TOLD = { Story: Commentary, Stats: Numbers, Highlights };
const TABS = ["Story", "Stats", "Highlights", "Play", "Matches"] as const;
const DROP_HINT = "A .match file plays here. Drop its .intentions file with it, if it has one.";

/** News of the live match, for a viewer who is watching something else. */
function OnAirNews({ channel, viewing }: { channel: Channel; viewing: Viewing | null }) {
  const [onAir, live] = [useStore(channel.onAir), useStore(channel.match)];
  if (onAir?.problem) return <p class="on-air state lost">{onAir.problem}</p>;
  if (onAir?.state === "warming")
    return (
      <p class="on-air state waiting">
        A live match is warming up. The first after an install takes a minute or two.
      </p>
    );
  if (onAir?.state !== "live" || !live || viewing?.live === live) return null;
  return (
    <Link class="on-air state live" href={LIVE_ADDRESS}>
      Watch live: {live.fixture.teams.map(({ name }) => name).join(" v ")}
    </Link>
  );
}

/** Why clips or heads in the show's folder are left out. Only the owner can mend them. */
function Faults({ arena }: { arena: Arena }) {
  const [faults, setFaults] = useState<string[]>([]);
  useEffect(() => void arena.ready.then(() => setFaults(arena.faults)), [arena]);
  if (useStore(watchOnly) || !faults.length) return null;
  return (
    <details class="on-air faults">
      <summary>Some of the stadium's files are left out</summary>
      {faults.map((fault) => (
        <p key={fault}>{fault}</p>
      ))}
    </details>
  );
}

function Told({ viewing, tab }: { viewing: Viewing; tab: keyof typeof TOLD }) {
  useStore(viewing.beat);
  const Panel = TOLD[tab];
  return viewing.ready ? <Panel viewing={viewing} /> : null;
}

export default function MatchPage() {
  const [channel] = useState(() => new Channel());
  const [onAir, watching] = [useStore(channel.onAir), useStore(watchOnly)];
  const { viewing, problem, openFiles } = useViewing(channel);
  const [projector, setProjector] = useState<Projector | null>(null);
  const [chosen, choose] = useState<(typeof TABS)[number]>("Story");
  useEffect(() => channel.open(), []);
  useEffect(() => (viewing ? listenForKeys(viewing) : undefined), [viewing]);
  useEffect(() => {
    dropTaker.set(Object.assign((files: File[]) => openFiles(files), { hint: DROP_HINT }));
    return () => dropTaker.set(null);
  }, []);

  const live = viewing?.isLive ? viewing.live : null;
  const playable = live && (!watching || !!onAir?.performed.length);
  const tabs = TABS.filter((each) => each !== "Play" || playable);
  const tab = problem ? "Matches" : tabs.includes(chosen) ? chosen : "Story";
  return (
    <div class={tab === "Play" ? "match playing" : "match"}>
      <div class="theatre">
        {viewing ? (
          <Screen
            key={viewing}
            viewing={viewing}
            channel={channel}
            projector={projector}
            onProjector={setProjector}
          />
        ) : (
          <div class="screen">
            <Notice quiet={!problem} text={problem || "Opening the match…"} />
          </div>
        )}
        {viewing && <Transport viewing={viewing} />}
      </div>
      <section class="beside" aria-label="About the match">
        <OnAirNews channel={channel} viewing={viewing} />
        {projector?.arena && <Faults arena={projector.arena} />}
        <div class="tabs">
          {tabs.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === tab}
              onClick={() => choose(each)}
            >
              {each}
            </button>
          ))}
        </div>
        <div class="sheet">
          {tab === "Matches" ? (
            <Matches onAir={onAir} onFiles={openFiles} />
          ) : (
            tab !== "Play" && viewing && <Told key={viewing} viewing={viewing} tab={tab} />
          )}
          {viewing && live && onAir && (
            <div hidden={tab !== "Play"}>
              <PlayPanel key={viewing} live={live} onAir={onAir} viewing={viewing} />
            </div>
          )}
        </div>
      </section>
    </div>
  );
}
