/** The controls of the steps from the stream to a checked subject. */

import { useEffect, useState } from "preact/hooks";
import { changePerformer, useSelected } from "../../desk/state";
import { Button } from "../../ui/Button";
import { Choice, Form, TextField } from "../../ui/fields";
import { useStore } from "../../ui/store";
import { capital } from "../../ui/words";
import type { SubjectSheet } from "../../wire/messages";
import { lab } from "./api";
import { stream } from "./live";
import {
  busy,
  choose,
  chosen,
  day,
  edit,
  frame,
  openStep,
  reel,
  reports,
  settings,
  showStream,
  work,
} from "./state";

const SYSTEMS = ["vicon://", "natnet://", "qtm://"].map((kind) => `${kind}127.0.0.1`);
const OFFERS = [...SYSTEMS, "mqtt://127.0.0.1/markers"];
const CHECK_STEP = 3;

export function Connect() {
  const performer = useSelected();
  const source = useStore(stream)?.source ?? "";
  const [address, setAddress] = useState("");
  useEffect(() => void (/^(vicon|natnet|qtm|mqtt):/.test(source) && setAddress(source)), [source]);
  async function connect() {
    if (performer && (await changePerformer(performer, { source: address.trim() }))) showStream();
  }
  return (
    <Form onSubmit={connect}>
      <p>A marker system is calibrated in its vendor's software.</p>
      <TextField
        label="Stream, such as vicon://HOST"
        value={address}
        onChange={setAddress}
        offers={OFFERS}
      />
      <Button look="primary">Connect</Button>
    </Form>
  );
}

export function MarkerSet() {
  const today = useStore(day);
  const sets = today?.marker_sets ?? {};
  const worn = (today?.subjects ?? []).map((each) => [each, `As ${each} wears it`]);
  const [now, live] = [useStore(settings), useStore(stream)];
  const name = now.markerSet || Object.keys(sets)[0];
  const sheet = useStore(reel)?.sheet;
  const inTake = sheet && (sheet.names.length * sheet.percent_labeled) / 100 + sheet.unused_points;
  const count = Math.round(inTake ?? live?.points ?? 0);
  return (
    <>
      <Choice
        label="Marker set"
        value={name}
        options={[...Object.keys(sets).map((each) => [each]), ...worn]}
        onChange={(markerSet) => settings.set({ ...now, markerSet })}
      />
      {count > 0 && sets[name] && (
        <p>{`The set has ${sets[name].length} markers. ${sheet ? "The take shows" : "The cameras see"} ${count}.`}</p>
      )}
    </>
  );
}

export function Calibrate() {
  const [open, waiting] = [useStore(reel), !!useStore(busy)];
  const [name, setName] = useState("");
  const [kind, setKind] = useState("performer");
  if (!open)
    return (
      <p>
        Record or open a take that starts in a T-pose and moves every joint. Or drop a subject, VSK
        or VST file.
      </p>
    );

  const [named, spare] = [open.sheet.names.length, Math.round(open.sheet.unused_points)];
  const prop = kind === "prop";
  const { edits, applied, names } = open.sheet;
  const used = edits
    .slice(0, applied)
    .filter((each) => each.kind === "standing")
    .pop();
  const wanted = day.value?.marker_sets[used?.marker_set ?? ""] ?? [];
  const unnamed = wanted.filter((marker) => !names.includes(marker));
  function fromSet() {
    const set = settings.value.markerSet || Object.keys(day.value?.marker_sets ?? {})[0];
    const marker_set = prop ? null : set;
    void edit("Naming the markers", { kind: "standing", marker_set, frame: frame.value });
  }
  const calibrate = async () => {
    const choice = { name, day: open.day, take: open.sheet.name, rigid: prop };
    const made = await work("Calibrating", "No subject was made", () => lab.calibrate(choice));
    if (!made) return;
    reports.set({ ...reports.value, [made.name]: made });
    // Calibrating Ann again makes Ann 2, who takes her place. Anybody else joins those ticked.
    const again = chosen.value.findIndex((each) => sameWearer(each, name.trim().toLowerCase()));
    const others = chosen.value.filter((_, at) => at !== again);
    others.splice(again < 0 ? others.length : again, 0, made.name);
    choose(others);
    openStep.set(CHECK_STEP);
  };
  return (
    <>
      <Choice
        label="Kind"
        value={kind}
        onChange={setKind}
        options={[
          ["performer", "Performer"],
          ["prop", "Rigid prop"],
        ]}
      />
      <p>
        {named
          ? `${named} markers have names. Click one to correct it.`
          : prop
            ? "Go to a frame that shows all of the prop's markers and no other unlabeled point."
            : "Go to a frame of the standing pose and use a marker set, or click each marker to name it."}
      </p>
      {unnamed.length > 0 && (
        <p class="state waiting">{`Not found: ${unnamed.join(", ")}.${spare ? " Click each to name it." : ""}`}</p>
      )}
      {!prop && named > 0 && spare > named / 4 && (
        <p class="state waiting">{`${spare} more points have none. Check that no name went to one of those.`}</p>
      )}
      {!prop && <MarkerSet />}
      <Button look={named ? "plain" : "primary"} disabled={waiting} onClick={fromSet}>
        {prop ? "Name the unlabeled points" : "Name this pose from the set"}
      </Button>
      <Form onSubmit={calibrate}>
        <TextField label="Subject's name" value={name} onChange={setName} />
        <Button look={named ? "primary" : "plain"} disabled={waiting || !named}>
          Calibrate from this take
        </Button>
      </Form>
    </>
  );
}

/** Whether `other` is `name`, or was numbered because that name was taken. */
function sameWearer(other: string, name: string): boolean {
  return [other, other.replace(/ \d+$/, "")].some((each) => each.toLowerCase() === name);
}

export function Quality() {
  const [names, known] = [useStore(chosen), useStore(reports)];
  if (!names.length) return <p>Calibrate a subject, or tick one in the list.</p>;
  return (
    <>
      {names.map((name) => {
        const report = known[name];
        if (!report) return <p key={name}>{`Reading ${name}…`}</p>;
        return (
          <div key={name} class="report">
            <h3
              class={report.passed ? "state live" : "state lost"}
            >{`${name}: ${report.verdict}`}</h3>
            {report.findings.map((finding) => (
              <p key={finding}>{finding}</p>
            ))}
            <Coverage report={report} />
          </div>
        );
      })}
    </>
  );
}

/** How far each joint moved. A right angle fills its bar. */
function Coverage({ report }: { report: SubjectSheet }) {
  return (
    <div class="coverage caption">
      {Object.entries(report.ranges).map(([joint, degrees]) => (
        <div key={joint}>
          {`${capital(joint)} ${Math.round(degrees)}°`}
          <span
            class={report.still.includes(joint) ? "fill low" : "fill"}
            style={{ width: `${Math.min(100, degrees / 0.9)}%` }}
          />
        </div>
      ))}
    </div>
  );
}
