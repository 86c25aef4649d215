import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { attempt, tell } from "../ui/Toasts";
import { addFiles } from "./files";
import { filesIn } from "./folders";
import { type DropTaker, dropTaker } from "./state";

const NO_FOLDERS = "Drop a folder of takes on the Library page. For a model's folder, drop a ZIP.";

/** Takes files dropped anywhere on the window. */
export function DropZone() {
  const [depth, setDepth] = useState(0); // Entering a child comes before leaving its parent.
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      const { type, dataTransfer } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "dragenter") setDepth((now) => now + 1);
      if (type === "dragleave") setDepth((now) => Math.max(0, now - 1));
      if (type !== "drop") return;
      setDepth(0);
      const take: DropTaker = dropTaker.value ?? addFiles;
      const entries = Array.from(dataTransfer.items).flatMap((one) => one.webkitGetAsEntry() ?? []);
      if (!entries.some(({ isDirectory }) => isDirectory))
        void take(Array.from(dataTransfer.files));
      else if (take.folders) void attempt("The folder was not read", filesIn(entries).then(take));
      else tell({ text: NO_FOLDERS, trouble: true });
    };
    const types = ["dragenter", "dragover", "dragleave", "drop"] as const;
    for (const type of types) window.addEventListener(type, onDrag);
    return () => {
      for (const type of types) window.removeEventListener(type, onDrag);
    };
  }, []);
  if (!depth) return null;
  return (
    <div class="drop-zone">
      <span class="emblem">
        <Icon name="upload" />
      </span>
      <h1>Drop it here</h1>
      <p>
        {dropTaker.value
          ? (dropTaker.value.hint ??
            "A marker file joins the day's takes. A subject, a VSK or a VST joins the subjects.")
          : "A model, a puppet or a portrait joins the cast. A motion file or a video joins the takes."}
      </p>
    </div>
  );
}
