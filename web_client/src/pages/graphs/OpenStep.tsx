/** Step 1: the project's clips. And saving, which is under all steps. */

import { useEffect, useState } from "preact/hooks";
import { pick } from "../../desk/folders";
import { Button } from "../../ui/Button";
import { Choice, Form } from "../../ui/fields";
import { ask } from "../../ui/Question";
import { tell } from "../../ui/Toasts";
import { graphs } from "./api";
import { Entry, type StepProps, Switch } from "./fields";
import { addFiles, change, travel } from "./state";

const BUILT_IN = "/"; // No project can be called so.

function choose(couples: boolean, without: string[] = []): void {
  void change("Generating", "The clips were not changed", ({ clips }) => {
    const files = clips.flatMap((clip) => clip.files).filter((file) => !without.includes(file));
    return graphs.choose({ files, couples, fresh: false });
  });
}

export function OpenStep({ sheet }: StepProps) {
  const clips = sheet.clips.filter(({ files }) => files.length);
  async function open(name: string) {
    const accept = () => travel("undo");
    const opened = await change("Opening", "It was not opened", () =>
      graphs.open(name === BUILT_IN ? undefined : name),
    );
    if (opened && sheet.unsaved && !sheet.built_in) {
      tell({ text: `${sheet.name} was not saved.`, offer: { label: "Go back", accept } });
    }
  }
  return (
    <>
      <div class="items">
        {clips.map(({ name, files, frames }) => (
          <Entry
            key={name}
            name={files.join(" + ")}
            note={`${(frames / sheet.rate).toFixed(1)} s`}
            onRemove={clips.length > 1 ? () => choose(sheet.couples, files) : undefined}
          />
        ))}
      </div>
      {sheet.pairable && <Switch label="These are couples" on={sheet.couples} onChange={choose} />}
      <Button
        icon="upload"
        look={sheet.built_in ? "primary" : "plain"}
        onClick={() => pick(addFiles)}
      >
        Add files
      </Button>
      <Choice
        label="Open a project"
        value=""
        options={[
          ["", "Choose…"],
          [BUILT_IN, "Built-in moves, to start afresh"],
          ...sheet.saved.map((name) => [name]),
        ]}
        onChange={(name) => name && open(name)}
      />
    </>
  );
}

export function SaveBar({ sheet }: StepProps) {
  const [name, setName] = useState(sheet.name);
  useEffect(() => setName(sheet.name), [sheet.name]);
  async function save() {
    const same = (other: string) => other.toLowerCase() === name.trim().toLowerCase();
    const replace = sheet.saved.some(same) && (name !== sheet.name || sheet.built_in);
    if (replace && !(await ask(`Replace ${name}?`, "A project has that name.", ["Replace"])))
      return;
    const saved = await change("Saving", "It was not saved", () => graphs.save({ name, replace }));
    if (saved) tell({ text: `Saved as graphs/${saved.name}.graph in the show's folder.` });
  }
  return (
    <Form onSubmit={save}>
      <div class="row spread">
        <input
          required
          aria-label="Project's name"
          maxLength={60}
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
        <Button look={sheet.unsaved ? "plain" : "quiet"} disabled={!!sheet.problem}>
          Save
        </Button>
      </div>
      <div class="row halves">
        <Button shortcut="Z" look="quiet" disabled={!sheet.can_undo} onClick={() => travel("undo")}>
          Undo
        </Button>
        <Button shortcut="Y" look="quiet" disabled={!sheet.can_redo} onClick={() => travel("redo")}>
          Redo
        </Button>
      </div>
    </Form>
  );
}
