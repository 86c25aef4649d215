/** Rigs as files: calibrating from dropped ones, going back to a saved one, and connecting it. */

import { useState } from "preact/hooks";
import { useSelected } from "../../../desk/state";
import { Button } from "../../../ui/Button";
import { Choice, Form, NumberField, TextField } from "../../../ui/fields";
import { Icon } from "../../../ui/Icon";
import { useStore } from "../../../ui/store";
import type { RigCamera, RigChoice, VolumeState } from "../../../wire/messages";
import { act, rigPath, wand, warn } from "./volume";

const REFINE = [
  ["none", "Keep"],
  ["focal", "Refine focal"],
  ["distortion", "And distortion"],
  ["all", "Refine all"],
];
const SEES = [
  ["markers", "Bright markers"],
  ["body", "A body without markers"],
];

export function WandFields() {
  const now = useStore(wand);
  return (
    <div class="row halves">
      <NumberField
        label="Wand's length, m"
        value={now.length_m ?? undefined}
        least={0.001}
        required
        onChange={(length_m) => wand.set({ ...now, length_m })}
      />
      <Choice
        label="Lenses"
        value={now.refine ?? "none"}
        options={REFINE}
        onChange={(refine) => wand.set({ ...now, refine: refine as RigChoice["refine"] })}
      />
    </div>
  );
}

export function DroppedFiles({ names }: { names: string[] }) {
  const [board, setBoard] = useState("");
  const [floor_frame, setFloorFrame] = useState<number>();
  const filmed = names.some((name) => !name.endsWith(".csv"));
  async function calibrate() {
    const choice = filmed ? { board, floor_frame } : wand.value;
    warn(await act<string[]>("Calibrating", "Not calibrated", "POST files/calibration", choice));
  }
  return (
    <Form onSubmit={calibrate}>
      <p>{names.join(", ")}</p>
      {filmed ? (
        <>
          <TextField
            label="Board, such as charuco:5x7:35mm"
            value={board}
            onChange={setBoard}
            offers={["charuco:5x7:35mm", "chessboard:10x7:25mm"]}
          />
          <NumberField
            label="A frame in which it lies on the floor, if any"
            least={0}
            whole
            onChange={setFloorFrame}
          />
        </>
      ) : (
        <WandFields />
      )}
      <div class="row halves">
        <Button onClick={() => act("Clearing", "Not cleared", "DELETE files")}>Clear files</Button>
        <Button look="primary">Calibrate</Button>
      </div>
    </Form>
  );
}

export function Rigs({ state: { rig, rigs, calibrated, doing } }: { state: VolumeState }) {
  if (doing === "waving" || !(rigs.length || calibrated)) return null;
  const none = rig ? [] : [["", calibrated ? "Not saved" : "None"]];
  return (
    <>
      <Choice
        label="Rig in use"
        value={rig ?? ""}
        options={[...none, ...rigs.map((name) => [name])]}
        onChange={(name) => act("Reading the rig", "The rig is unchanged", `PUT ${rigPath(name)}`)}
      />
      {rig ? (
        <a class="button plain" href={`/api/volume/${rigPath(rig)}`} download={`${rig}.toml`}>
          <Icon name="download" />
          Download the rig
        </a>
      ) : (
        calibrated && (
          <Button onClick={() => act("Saving", "Not saved", "POST rigs")}>Save the rig</Button>
        )
      )}
    </>
  );
}

export function Devices({ cameras }: { cameras: RigCamera[] }) {
  const performer = useSelected()?.id;
  const [sees, setSees] = useState("markers");
  const [devices, setDevices] = useState<Record<string, number | undefined>>({});
  const connect = () =>
    act("Opening the cameras", "Not connected", "PUT devices", { performer, sees, devices });
  return (
    <details>
      <summary>Connect this rig's cameras</summary>
      <Form onSubmit={connect}>
        <p>Give each its device's number, from 0. Leave out those that are not plugged in.</p>
        <div class="devices">
          {cameras.map(({ name }) => (
            <NumberField
              key={name}
              label={name}
              least={0}
              whole
              onChange={(device) => setDevices({ ...devices, [name]: device })}
            />
          ))}
        </div>
        <Choice label="They look for" value={sees} options={SEES} onChange={setSees} />
        <Button look="primary">Connect the cameras</Button>
      </Form>
    </details>
  );
}
