/** Step 3: groups with their headings, and for markers the edges, centroids and floor contacts. */

import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/fields";
import { useStore } from "../../ui/store";
import type { GraphSettings } from "../../wire/messages";
import { graphs } from "./api";
import { Entry, GroupChoice, type StepProps } from "./fields";
import {
  change,
  configure,
  configureGroup,
  groupColour,
  groupNumber,
  picks,
  togglePick,
} from "./state";

type Pair = [string, string];

export function BodyStep({ sheet }: StepProps) {
  const [picked, number] = [useStore(picks), useStore(groupNumber)];
  const [name, setName] = useState("");
  const [{ names, markers }, { groups, links, contacts, centroids }] = [
    sheet.bodies[0],
    sheet.settings,
  ];
  const pair = picked.length === 2 ? (picked as Pair) : null;
  const joins = (link: Pair) => link.every((end) => picked.includes(end));
  const touching = picked.length > 0 && picked.every((each) => contacts.includes(each));
  const others = (some: string[]) => some.filter((each) => !picked.includes(each));

  async function finish(work: Promise<unknown>) {
    if (!(await work)) return;
    picks.set([]);
    setName("");
  }
  const action = (
    label: string,
    able: unknown,
    edit: (now: GraphSettings) => Partial<GraphSettings>,
  ) => (
    <Button disabled={!able} onClick={() => finish(configure(edit))}>
      {label}
    </Button>
  );
  const vector = (label: string, key: "heading" | "up", title: string) => (
    <Button
      title={title}
      disabled={!pair}
      onClick={() => finish(configureGroup(number, { [key]: pair }))}
    >
      {label}
    </Button>
  );
  const grouped = (now: GraphSettings) => {
    const rest = now.groups.map((group) => ({ ...group, joints: others(group.joints) }));
    const kept = rest.filter(({ joints }, at) => !at || joints.length);
    return { groups: [...kept, { name: name.trim() || picked[0], joints: picked }] };
  };

  return (
    <>
      <div class="items">
        {groups.map((group, at) => (
          <div key={group.name}>
            <Entry
              name={group.name}
              colour={groupColour(at)}
              note={
                !at
                  ? "the rest"
                  : markers
                    ? `${group.joints.length} markers`
                    : `from ${group.joints}`
              }
              onRemove={at ? () => configure((now) => withoutGroup(now, group.name)) : undefined}
            />
            {(["heading", "up"] as const).map(
              (key) =>
                group[key] && (
                  <Entry
                    key={key}
                    name={group[key].join(" → ")}
                    note={key}
                    onRemove={() => configureGroup(at, { [key]: null })}
                  />
                ),
            )}
          </div>
        ))}
        {centroids.map(([centroid, members]) => (
          <Entry
            key={centroid}
            name={centroid}
            note={`amid ${members.length}`}
            onRemove={() =>
              configure((now) => ({
                centroids: now.centroids.filter(([other]) => other !== centroid),
                links: now.links.filter((link) => !link.includes(centroid)),
              }))
            }
          />
        ))}
      </div>
      {groups.length === 1 && !sheet.couples && (
        <Button onClick={() => change("Generating", "It was not split", graphs.halve)}>
          Split at the waist
        </Button>
      )}
      <Choice
        label={`Pick ${markers ? "markers" : "joints"} here, or on the figure`}
        value=""
        options={[["", "Choose…"], ...others(names).map((each) => [each])]}
        onChange={(each) => each && togglePick(each)}
      />
      <div class="picks">
        {picked.map((each) => (
          <button key={each} type="button" title="Unpick" onClick={() => togglePick(each)}>
            {each}
          </button>
        ))}
      </div>
      <input
        aria-label="Name"
        placeholder={markers ? "Name of a new group or centroid" : "Name of a new group"}
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <div class="row halves">
        {action("Make a group", picked.length && !sheet.couples, grouped)}
        {markers &&
          action("Centroid", picked.length > 1, (now) => ({
            centroids: [
              ...now.centroids,
              [name.trim() || `Centroid ${now.centroids.length + 1}`, picked],
            ],
          }))}
      </div>
      {markers && (
        <div class="row halves">
          {action(pair && links.some(joins) ? "Remove edge" : "Add edge", pair, (now) => ({
            links: now.links.some(joins)
              ? now.links.filter((link) => !joins(link))
              : [...now.links, picked as Pair],
          }))}
          {action(touching ? "No contact" : "Floor contact", picked.length, (now) => ({
            contacts: [...others(now.contacts), ...(touching ? [] : picked)],
          }))}
        </div>
      )}
      <GroupChoice sheet={sheet} />
      <div class="row halves">
        {vector("Set heading", "heading", "Pick two points: the back, then the front")}
        {vector("Set up vector", "up", "Pick two points: the bottom, then the top")}
      </div>
    </>
  );
}

function withoutGroup({ groups, cuts }: GraphSettings, name: string): Partial<GraphSettings> {
  const kept = groups.filter((group) => group.name !== name);
  return {
    groups: kept.length > 1 ? kept : [{ ...kept[0], name: "body" }],
    cuts: cuts.filter(({ group }) => !group || (kept.length > 1 && group !== name)),
  };
}
