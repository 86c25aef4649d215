/** A folder of takes, with the folders in it. */

import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { ask } from "../../ui/Question";
import { library } from "./api";
import { baseName, folderName, folderOf, OWN_FOLDER, seconds, takeName } from "./names";
import { change } from "./shelf";
import { openTake } from "./state";

const FEW_FILES = 40;

interface Props {
  path: string;
  /** All that are in it and below it. */
  files: string[];
  steps: Record<string, number>;
  open: string;
  filtered: boolean;
}

export function Folder({ path, files, ...shared }: Props) {
  const { steps, open, filtered } = shared;
  const [unfolded, setUnfolded] = useState<boolean | null>(null);
  const own = files.filter((file) => folderOf(file) === path);
  const next = (file: string) => `${path}/${file.slice(path.length + 1).split("/")[0]}`;
  const below = [...new Set(files.filter((file) => folderOf(file) !== path).map(next))];
  const shown =
    unfolded ?? (files.includes(open) || !own.length || (filtered && files.length < FEW_FILES));
  return (
    <>
      <div class="line folder">
        <button
          type="button"
          title={folderName(path)}
          aria-expanded={shown}
          onClick={() => setUnfolded(!shown)}
        >
          <span class="name file">{baseName(folderName(path))}</span>
          <span class="caption">{files.length}</span>
        </button>
        <Remove path={path} />
      </div>
      {shown && (
        <div class="within">
          {below.map((folder) => (
            <Folder
              key={folder}
              path={folder}
              files={files.filter((file) => file.startsWith(`${folder}/`))}
              {...shared}
            />
          ))}
          {own.map((file) => (
            <div key={file} class="line">
              <button
                type="button"
                title={baseName(file)}
                aria-pressed={file === open}
                onClick={() => openTake(file, steps[file])}
              >
                <span class="name file">{takeName(file)}</span>
                <span class="caption">{seconds(steps[file])} s</span>
              </button>
              <Remove path={file} />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

export function Remove({ path }: { path: string }) {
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
