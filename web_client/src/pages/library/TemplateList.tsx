/** The templates: learning one, its picture, and what it fires. */

import { useMemo, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { ask } from "../../ui/Question";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { tell } from "../../ui/Toasts";
import { counted } from "../../ui/words";
import type { LibraryCatalogue, LibraryTemplate, Performer } from "../../wire/messages";
import { ActionChoice } from "./ActionChoice";
import { library } from "./api";
import { performing } from "./live";
import { takeName, templateColour, times } from "./names";
import { FeatureMatrix } from "./pictures";
import { change, news } from "./shelf";
import { examples, toggleExample } from "./state";

interface Props {
  held: LibraryCatalogue;
  performer: Performer;
}

export function TemplateList({ held, performer }: Props) {
  const live = useStore(performing);
  useShortcuts(({ key }) => key === "l" && performing.set(!live));
  return (
    <section class="templates" aria-label="Templates">
      <Button
        icon="pose"
        look={live ? "plain" : "primary"}
        shortcut="L"
        pressed={live}
        onClick={() => performing.set(!live)}
      >
        Perform a move
      </Button>
      <div class="listing">
        <Lesson held={held} />
        {held.templates.map((template, at) => (
          <Template
            key={template.name}
            colour={templateColour(at)}
            {...{ template, held, performer }}
          />
        ))}
      </div>
    </section>
  );
}

function Lesson({ held }: { held: LibraryCatalogue }) {
  const chosen = useStore(examples);
  const [typed, setTyped] = useState("");
  const [busy, setBusy] = useState(false);
  async function learn(event: Event) {
    event.preventDefault();
    const name = typed.trim();
    const taken = held.templates.some((each) => each.name === name);
    if (taken && !(await ask(`Replace “${name}”?`, "Its actions stay.", ["Replace"]))) return;
    setBusy(true);
    if (await change("Nothing was learnt", library.learn({ name, examples: chosen }))) {
      tell({ text: `“${name}” is learnt from ${counted(chosen.length, "example")}.` });
      examples.set([]);
      setTyped("");
    }
    setBusy(false);
  }
  if (!chosen.length) {
    return (
      <p class="caption">For a new template, press + under a few figures that do the same move.</p>
    );
  }
  return (
    <form class="template new" onSubmit={learn}>
      {chosen.map((stretch) => (
        <div key={`${stretch.file} ${times(stretch)}`} class="line">
          <span class="name file">{takeName(stretch.file)}</span>
          <span class="caption">{times(stretch)}</span>
          <Button
            icon="close"
            label="Leave out"
            look="quiet"
            onClick={() => toggleExample(stretch)}
          />
        </div>
      ))}
      <div class="line">
        <input
          required
          maxLength={60}
          aria-label="Name of the move"
          placeholder="Name of the move"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <Button look="primary" disabled={busy}>
          Learn
        </Button>
      </div>
    </form>
  );
}

function Template({
  template,
  colour,
  held,
  performer,
}: Props & { template: LibraryTemplate; colour: string }) {
  const { name } = template;
  const values = useMemo(() => template.matrix.flat(), [template]);
  const last = useStore(news)
    ?.recognised.filter((each) => each.performer === performer.id)
    .pop();
  const [before] = useState(last?.number);
  const heard = last?.template === name && last.number !== before && last;
  async function forget() {
    if (await ask(`Delete “${name}”?`, "The actions that it fires go with it.", ["Delete"])) {
      await change(`${name} was not deleted`, library.forget(name));
    }
  }
  return (
    <article class="template" aria-label={`Template ${name}`} style={{ "--colour": colour }}>
      {heard && <span key={heard.number} class="glint" />}
      <div class="line">
        <span class="name file">{name}</span>
        <span class="caption">
          {heard
            ? `Seen, ${Math.round(100 * heard.score)} %`
            : counted(template.examples, "example")}
        </span>
        <Button icon="trash" label={`Delete ${name}`} look="quiet" onClick={forget} />
      </div>
      <FeatureMatrix
        label={`Matrix of ${name}. Grey is a wildcard.`}
        groups={held.groups}
        values={values}
      />
      <ActionChoice template={name} performer={performer} />
    </article>
  );
}
