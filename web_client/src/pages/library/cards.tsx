/** What stands under each figure. */

import { useState } from "preact/hooks";
import { download } from "../../desk/download";
import { Button } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import type { LibraryHit, LibraryStretch } from "../../wire/messages";
import { library } from "./api";
import { findPerformed } from "./live";
import { folderName, folderOf, isPerformed, same, seconds, takeName, times } from "./names";
import { catalogue, current, examples, openTake, toggleExample } from "./state";

const FORMATS = ["bvh", "c3d", "trc", "csv"];
const LAST_S = 3;

export function PerformerCard({ performer }: { performer: number }) {
  const find = () => void findPerformed(performer, LAST_S);
  useShortcuts(({ key }) => key === "f" && find());
  return (
    <article class="billing" aria-label="Performer">
      <span class="name state live">Live</span>
      <span class="caption">Each move is searched for when it ends.</span>
      <Button shortcut="F" onClick={find}>
        Last {LAST_S} s
      </Button>
    </article>
  );
}

export function QueryCard({ stretch }: { stretch: LibraryStretch }) {
  useShortcuts(({ key }) => key === "q" && toggleExample(stretch));
  return (
    <article class="billing query" aria-label="Query">
      <span class="verdict">Your query</span>
      <Whence stretch={stretch} />
      <div class="row">
        <Example stretch={stretch} shortcut="Q" />
        {!isPerformed(stretch.file) && <Export stretch={stretch} keyed={false} />}
      </div>
    </article>
  );
}

export function HitCard({ hit, rank }: { hit: LibraryHit; rank: number }) {
  const chosen = useStore(current) === rank;
  const open = () => openTake(hit.file, catalogue.value?.takes[hit.file] ?? hit.end, hit);
  useShortcuts(({ key }) => {
    if (chosen && key === "a") toggleExample(hit);
    if (chosen && key === "o") void open();
  });
  return (
    <article
      class="billing hit"
      aria-label={`Hit ${rank + 1}`}
      aria-current={chosen}
      onPointerDown={() => current.set(rank)}
    >
      <span class="verdict">
        <b>{rank + 1}</b>
        <span class="likeness">
          <span style={{ width: `${100 * hit.score}%` }} />
        </span>
        {Math.round(100 * hit.score)} %
      </span>
      <Whence stretch={hit} note={hit.mirrored ? ", mirrored" : ""} />
      <div class="row">
        <Example stretch={hit} shortcut="A" />
        <Button
          icon="open"
          label="Open its take"
          title="Open its take (O)"
          look="quiet"
          onClick={open}
        />
        <Export stretch={hit} keyed={chosen} />
      </div>
    </article>
  );
}

function Whence({ stretch, note = "" }: { stretch: LibraryStretch; note?: string }) {
  const { file } = stretch;
  const path = isPerformed(file) ? undefined : `${folderName(folderOf(file))}/${takeName(file)}`;
  return (
    <div title={path}>
      <span class="name file">{takeName(file)}</span>
      <span class="caption">{times(stretch) + note}</span>
    </div>
  );
}

function Example({ stretch, shortcut }: { stretch: LibraryStretch; shortcut: string }) {
  const kept = useStore(examples).some((each) => same(each, stretch));
  return (
    <Button
      icon={kept ? "check" : "plus"}
      label="Use as an example"
      title={`Use as an example for a template (${shortcut})`}
      look={kept ? "plain" : "quiet"}
      pressed={kept}
      onClick={() => toggleExample(stretch)}
    />
  );
}

function Export({ stretch, keyed }: { stretch: LibraryStretch; keyed: boolean }) {
  const [open, setOpen] = useState(false);
  useShortcuts(({ key }) => keyed && key === "e" && setOpen(true));
  const stem = `${takeName(stretch.file)} ${seconds(stretch.start)}-${seconds(stretch.end)}`;
  return (
    <div class="export">
      <Button
        icon="download"
        label="Export"
        title="Export (E)"
        look="quiet"
        expanded={open}
        onClick={() => setOpen(!open)}
      />
      {open && (
        <Menu label="Export as" onClose={() => setOpen(false)}>
          {FORMATS.map((format) => (
            <MenuItem
              key={format}
              icon="download"
              title={format.toUpperCase()}
              onClick={() => download(`${stem}.${format}`, library.export(stretch, format))}
            />
          ))}
        </Menu>
      )}
    </div>
  );
}
