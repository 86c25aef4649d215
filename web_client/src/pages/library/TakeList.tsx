/** The library's takes by folder, and the files that it could not use. */

import { useState } from "preact/hooks";
import { pick } from "../../desk/folders";
import { Button } from "../../ui/Button";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { capital, counted } from "../../ui/words";
import type { LibraryCatalogue } from "../../wire/messages";
import { Folder, Remove } from "./Folder";
import { baseName, folderName } from "./names";
import { ALL, byPlace, MINE, usualScope } from "./places";
import { addTakes, news, sending } from "./shelf";
import { openTake, reopen, scope, take } from "./state";

export function TakeList({ held }: { held: LibraryCatalogue }) {
  const open = useStore(take)?.whole.file ?? "";
  const [filter, setFilter] = useState("");
  const all = Object.keys(held.takes);
  const listed = all.filter((each) => each.toLowerCase().includes(filter.toLowerCase()));
  useShortcuts((event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = way && listed[listed.indexOf(open) + way];
    if (way) event.preventDefault();
    if (next) void openTake(next, held.takes[next]);
  });
  return (
    <section class="shelf" aria-label="Takes in the library">
      <div class="row">
        <Button icon="upload" onClick={() => pick(addTakes, true)}>
          Add a folder
        </Button>
        <Button look="quiet" onClick={() => pick(addTakes)}>
          Files
        </Button>
      </div>
      <Progress />
      <Scope files={all} open={open} />
      <input
        type="search"
        aria-label="Filter the takes"
        placeholder={`Filter ${counted(all.length, "take")}`}
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <div class="listing">
        <Skipped held={held} />
        {[...byPlace(listed)].map(([path, files]) => (
          <Folder key={path} {...{ path, files, open }} steps={held.takes} filtered={!!filter} />
        ))}
      </div>
    </section>
  );
}

function Scope({ files, open }: { files: string[]; open: string }) {
  const places = [...byPlace(files).keys()];
  const value = usualScope(useStore(scope), files, open);
  if (places.length < 2) return null;
  return (
    <select
      aria-label="Where to search"
      value={value}
      onChange={({ currentTarget }) => {
        scope.set(currentTarget.value);
        reopen();
      }}
    >
      <option value={ALL}>Search all takes</option>
      <option value={MINE}>Search my own takes</option>
      {places.map((place) => (
        <option key={place} value={place}>
          Search in {folderName(place)}
        </option>
      ))}
    </select>
  );
}

function Progress() {
  const [upload, work] = [useStore(sending), useStore(news)];
  const doing = upload ? `Sending ${upload.done} of ${upload.count}` : work?.doing;
  const share = upload ? upload.done / upload.count : work?.share;
  if (!doing) return null;
  return (
    <div class="working" role="status">
      <span class="caption name file">{doing}…</span>
      <span class={share ? "likeness" : "likeness endless"}>
        <span style={{ width: `${100 * (share || 1)}%` }} />
      </span>
    </div>
  );
}

function Skipped({ held: { skipped, gone } }: { held: LibraryCatalogue }) {
  const causes = [
    ...Object.entries(skipped),
    ...gone.map((file) => [file, "it has left the show's folder."]),
  ];
  if (!causes.length) return null;
  return (
    <details class="skipped" open={causes.length < 4}>
      <summary>{counted(causes.length, "file")} skipped</summary>
      {causes.map(([file, cause]) => (
        <div key={file} class="line">
          <p title={file}>
            <span class="name file">{baseName(file)}</span>
            <span class="caption">{capital(cause)}</span>
          </p>
          {file in skipped && <Remove path={file} />}
        </div>
      ))}
    </details>
  );
}
