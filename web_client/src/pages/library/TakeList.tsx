/** The library's takes by folder, and the files that it could not use. */

import { useState } from "preact/hooks";
import { pick } from "../../desk/folders";
import { Button } from "../../ui/Button";
import { ask } from "../../ui/Question";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { capital } from "../../ui/words";
import type { LibraryCatalogue } from "../../wire/messages";
import { library } from "./api";
import { baseName, counted, folderName, folderOf, OWN_FOLDER, seconds, takeName } from "./names";
import { addTakes, change, news, sending } from "./shelf";
import { openTake, take } from "./state";

export function TakeList({ held }: { held: LibraryCatalogue }) {
  const open = useStore(take)?.whole.file ?? "";
  const [filter, setFilter] = useState("");
  const [unfolded, setUnfolded] = useState<Record<string, boolean>>({});
  const all = Object.keys(held.takes);
  const folders = new Map<string, string[]>();
  for (const file of all.filter((each) => each.toLowerCase().includes(filter.toLowerCase()))) {
    const folder = folderOf(file);
    folders.get(folder)?.push(file) ?? folders.set(folder, [file]);
  }
  useShortcuts((event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const listed = [...folders.values()].flat();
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
      <input
        type="search"
        aria-label="Filter the takes"
        placeholder={`Filter ${counted(all.length, "take")}`}
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <div class="listing">
        <Skipped held={held} />
        {[...folders].map(([folder, files]) => {
          const shown =
            unfolded[folder] ?? (files.includes(open) || (!!filter && folders.size < 9));
          return (
            <div key={folder}>
              <div class="line folder">
                <button
                  type="button"
                  title={folderName(folder)}
                  aria-expanded={shown}
                  onClick={() => setUnfolded({ ...unfolded, [folder]: !shown })}
                >
                  <span class="name file">{baseName(folderName(folder))}</span>
                  <span class="caption">{files.length}</span>
                </button>
                <Remove path={folder} />
              </div>
              {shown &&
                files.map((file) => (
                  <div key={file} class="line">
                    <button
                      type="button"
                      title={baseName(file)}
                      aria-pressed={file === open}
                      onClick={() => openTake(file, held.takes[file])}
                    >
                      <span class="name file">{takeName(file)}</span>
                      <span class="caption">{seconds(held.takes[file])} s</span>
                    </button>
                    <Remove path={file} />
                  </div>
                ))}
            </div>
          );
        })}
      </div>
    </section>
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

function Remove({ path }: { path: string }) {
  const name = baseName(path);
  async function remove() {
    const text = "The library's own copy is deleted, with all that is in it. Your originals stay.";
    if (await ask(`Remove ${name}?`, text, ["Remove"])) {
      await change(`${name} was not removed`, library.remove(path));
    }
  }
  if (!path.startsWith(OWN_FOLDER)) return null;
  return <Button icon="trash" label={`Remove ${name}`} look="quiet" onClick={remove} />;
}
