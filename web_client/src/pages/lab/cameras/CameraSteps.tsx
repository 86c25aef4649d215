/** The controls of the first step: masks, wand, floor, verdict and recovery. */

import { useSelected } from "../../../desk/state";
import { Button } from "../../../ui/Button";
import { Form } from "../../../ui/fields";
import { Link } from "../../../ui/router";
import { useStore } from "../../../ui/store";
import type { RigVerdict, VolumeState } from "../../../wire/messages";
import { Connect } from "../SubjectSteps";
import { busy, choose, day } from "../state";
import { stageOf } from "./progress";
import { Devices, DroppedFiles, Rigs, WandFields } from "./RigSteps";
import { act, pickFiles, volume, wand } from "./volume";

const VERDICTS = {
  pass: ["live", "Well calibrated"],
  weak: ["waiting", "Usable, but weak"],
  fail: ["lost", "Failed, and not used"],
};

export function Simulate() {
  const [waiting, performer] = [!!useStore(busy), useSelected()?.id];
  async function simulate() {
    const route = `POST simulation?performer=${performer}`;
    if ((await act("Setting up eight cameras", "Nothing was changed", route)) === null) choose([]);
  }
  return (
    <Button icon="camera" disabled={waiting} onClick={simulate}>
      Try simulated cameras
    </Button>
  );
}

export function Cameras() {
  const [state, waiting] = [useStore(volume), !!useStore(busy)];
  async function leave() {
    const subjects = await act<string[]>("Leaving", "The simulation goes on", "DELETE simulation");
    if (subjects) choose(subjects.filter((name) => day.value?.subjects.includes(name)));
  }
  return (
    <fieldset class="cameras" disabled={waiting}>
      {state?.sees === "markers" && <Calibrating state={state} />}
      {state && state.dropped.length > 0 && <DroppedFiles names={state.dropped} />}
      {state?.report && <Verdict report={state.report} />}
      {state && <Rigs state={state} />}
      {state?.rig && !state.sees && <Devices key={state.rig} cameras={state.cameras} />}
      {!state?.sees && (
        <>
          <Connect />
          <p>Or calibrate cameras here. Drop a rig, lenses, a wand's points or a board's videos.</p>
          <Simulate />
        </>
      )}
      {state?.scene && (
        <Button look="quiet" onClick={leave}>
          Leave the simulation
        </Button>
      )}
      {state?.sees && !state.scene && (
        <Button icon="upload" look="quiet" onClick={pickFiles}>
          Add a rig, points or videos
        </Button>
      )}
    </fieldset>
  );
}

function Calibrating({ state }: { state: VolumeState }) {
  const stage = state.bumped.length ? null : stageOf(state);
  const look = (own: string) => (own === stage ? "primary" : "plain");
  const tick = (done: boolean) => (done ? "check" : undefined);
  const masks = state.cameras.reduce((count, each) => count + each.masks.length, 0);
  async function perform() {
    const route = "POST simulation/performer";
    const subject = await act<string>("Learning the performer's markers", "Nobody came", route);
    if (subject) choose([subject]);
  }
  const recover = (name: string) =>
    act(`Recovering ${name}`, "Not recovered", `POST recovery?camera=${encodeURIComponent(name)}`);
  if (state.doing === "waving") {
    return (
      <Form
        onSubmit={() => act("Calibrating", "Not calibrated", "POST wand/calibration", wand.value)}
      >
        <p>
          {state.scene
            ? "The simulated wand is 0.5 m long, and crosses the volume in 30 seconds."
            : "Turn the wand as you go, and reach the edges of every picture."}
        </p>
        <WandFields />
        <div class="row halves">
          <Button onClick={() => act("Stopping", "Not stopped", "DELETE wand")}>Cancel</Button>
          <Button look="primary">Calibrate</Button>
        </div>
      </Form>
    );
  }
  return (
    <>
      {state.bumped.map((name) => (
        <Button key={name} icon="warning" look="primary" onClick={() => recover(name)}>
          {`Recover ${name}`}
        </Button>
      ))}
      {state.recovery && !state.bumped.length && <p class="state live">{state.recovery}</p>}
      <Button
        look={look("mask")}
        icon={tick(state.masked)}
        title={state.masked ? `${masks} spots are masked.` : "The volume must be empty."}
        onClick={() => act("Masking", "Nothing was masked", "POST masks")}
      >
        Mask reflections
      </Button>
      <Button
        look={look("wand")}
        icon={tick(state.calibrated)}
        onClick={() => act("Starting", "Not started", "POST wand")}
      >
        Wave the wand
      </Button>
      <Button
        look={look("floor")}
        icon={tick(state.has_floor)}
        disabled={!state.calibrated}
        onClick={() => act("Finding the L-frame", "The floor is unchanged", "POST floor")}
      >
        Set the floor
      </Button>
      {state.scene === "performer" && state.calibrated ? (
        <div class="row halves">
          <Button onClick={() => act("Bumping", "Not bumped", "POST simulation/bump")}>
            Bump one
          </Button>
          <Link class="button plain" href="/">
            See the Stage
          </Link>
        </div>
      ) : (
        state.scene && (
          <Button look={look("perform")} disabled={!state.has_floor} onClick={perform}>
            Bring in the performer
          </Button>
        )
      )}
    </>
  );
}

function Verdict({ report }: { report: RigVerdict }) {
  const [look, words] = VERDICTS[report.verdict];
  const arms = report.l_frame_m?.map((arm) => (1000 * arm).toFixed(1)).join(" and ");
  return (
    <div class="report">
      <h3 class={`state ${look}`}>{words}</h3>
      {report.advice.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {arms && <p>{`The L-frame's arms measure ${arms} mm.`}</p>}
    </div>
  );
}
