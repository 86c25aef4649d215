/** What can be done to the picked point. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { useStore } from "../../ui/store";
import { meant } from "./cloud";
import { type Reel, spanAt } from "./reel";
import { busy, chosen, day, edit, frame, picked, reports, selected, settings } from "./state";

export function Relabel({ open, point }: { open: Reel; point: number }) {
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const [at, range, waiting] = [useStore(frame), useStore(selected), !!useStore(busy)];
  const { names, frames } = open.sheet;
  const own: string | undefined = names[point];
  const gap = spanAt(open.gaps[point], at);
  useEffect(() => void (own || field.current?.focus()), []);

  const marker = meant(typed.trim(), names, own);
  const stretch = range ?? open.stretch(point, at);
  const relabel = (name: string, span: { start: number; end: number }) =>
    edit("Relabeling", { kind: "relabel", frame: at, point, marker: name, ...span });
  const swaps = own && names.includes(marker);
  const idle = waiting || !marker || marker === own;
  return (
    <form
      class="panel relabel"
      aria-label="The picked point"
      onSubmit={(event) => {
        event.preventDefault();
        if (!idle) void relabel(marker, stretch);
      }}
    >
      <div class="row spread">
        <h3 class="name file">{own ?? "An unlabeled point"}</h3>
        <Button icon="close" label="Let go" look="quiet" onClick={() => picked.set(null)} />
      </div>
      <input
        ref={field}
        list="marker-names"
        aria-label="Its right name"
        placeholder="Its right name"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <datalist id="marker-names">
        {offers(open, at).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {swaps && <p class="caption">{`${own} and ${marker} trade names.`}</p>}
      <div class="row">
        <Button disabled={idle} onClick={() => relabel(marker, { start: at, end: frames })}>
          From here on
        </Button>
        <Button look="primary" disabled={idle}>
          {range ? "In the selection" : "This stretch"}
        </Button>
      </div>
      {own && (
        <div class="row">
          <Button
            look="quiet"
            disabled={waiting || (!!gap && !range)}
            onClick={() => relabel("", stretch)}
          >
            Unlabel
          </Button>
          <Button
            look="quiet"
            disabled={waiting || !gap}
            onClick={() => edit("Filling", { kind: "fill", marker: own, ...gap })}
          >
            Fill this gap
          </Button>
        </div>
      )}
    </form>
  );
}

/** Names that this frame lacks come first. */
function offers({ sheet, gaps }: Reel, at: number): string[] {
  const missing = sheet.names.filter((_, marker) => spanAt(gaps[marker], at));
  const known = chosen.value.flatMap((name) => reports.value[name]?.markers ?? []);
  const sets = day.value?.marker_sets ?? {};
  const set = sets[settings.value.markerSet] ?? Object.values(sets)[0] ?? [];
  const more = sheet.subjects.length ? [] : known.length ? known : set;
  const unused = more.filter((name) => !sheet.names.includes(name));
  return [...new Set([...missing, ...unused, ...sheet.names])];
}
