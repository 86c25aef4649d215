/** The controls of the last two steps: files for the open take or the whole day. */

import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/fields";
import { ask, inform } from "../../ui/Question";
import { useStore } from "../../ui/store";
import type { BatchRow, ExportChoice, ExportFormat } from "../../wire/messages";
import { lab } from "./api";
import type { Reel } from "./reel";
import { busy, chosen, day, openStep, reel, settings, stem, work } from "./state";

const FORMATS: ExportFormat[] = ["c3d", "trc", "bvh", "glb"];
const AXES = [
  ["", "As recorded; Y for a skeleton"],
  ["y", "Y up"],
  ["z", "Z up"],
  ["x", "X up"],
];
const EXPORT_STEP = 8;

export function Export() {
  const [open, today, subjects] = [useStore(reel), useStore(day), useStore(chosen)];
  const [waiting, { longestS, cutoffHz }] = [!!useStore(busy), useStore(settings)];
  const [formats, setFormats] = useState<ExportFormat[]>(["c3d", "bvh"]);
  const [up, setUp] = useState("");
  const [files, setFiles] = useState<{ of: Reel; names: string[] } | null>(null);
  const choice = { formats, up: (up || null) as ExportChoice["up"], subjects };
  const idle = waiting || !formats.length;

  async function exportOne(of: Reel) {
    openStep.set(EXPORT_STEP); // It holds the links.
    const names = await work("Exporting", "Nothing was exported", () => of.routes.export(choice));
    if (names) setFiles({ of, names });
  }
  async function batch(folder: string) {
    const text =
      `Each take keeps its own edits. Where they have not done so, it is labeled as ` +
      `${subjects.join(" and ")}, mended, and filled up to ${longestS} s. ` +
      "Calibration takes are left out.";
    const smoothing = `Run, and smooth at ${cutoffHz} Hz`;
    const answer = await ask("Batch the day", text, ["Run", smoothing]);
    if (!answer) return;
    const all = {
      ...choice,
      longest_s: longestS,
      cutoff_hz: answer === smoothing ? cutoffHz : null,
    };
    const rows = await work("Batching the day", "The batch stopped", () => lab.batch(folder, all));
    if (!rows) return;
    const done = `${rows.filter(({ problem }) => !problem).length} of ${rows.length} takes`;
    const report = () => <Report folder={folder} rows={rows} />;
    await inform("The day's report", `${done} are in lab/${folder}/exports.`, report);
  }
  const toggle = (format: ExportFormat) =>
    setFormats(FORMATS.filter((each) => formats.includes(each) !== (each === format)));
  return (
    <>
      <div class="segments">
        {FORMATS.map((format) => (
          <Button
            key={format}
            look="quiet"
            pressed={formats.includes(format)}
            onClick={() => toggle(format)}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </div>
      <Choice label="Up axis" value={up} onChange={setUp} options={AXES} />
      {formats.includes("glb") && up && up !== "y" && <p>A GLB always has Y up.</p>}
      <div class="row halves">
        <Button look="primary" disabled={idle || !open} onClick={() => open && exportOne(open)}>
          Export take
        </Button>
        <Button
          disabled={idle || !subjects.length || !today?.takes.length}
          onClick={() => today && batch(today.day)}
        >
          Batch the day
        </Button>
      </div>
      {files?.of === open &&
        files.names.map((name) => <FileLink key={name} folder={files.of.day} name={name} />)}
    </>
  );
}

function FileLink({ folder, name, text = name }: { folder: string; name: string; text?: string }) {
  return (
    <a class="export-link" href={lab.exportUrl(folder, name)} download={name}>
      {text}
    </a>
  );
}

function Report({ folder, rows }: { folder: string; rows: BatchRow[] }) {
  const headings = ["Take", "Labeled", "Unused", "Faults", "Gaps filled", "Gaps left", "Files"];
  return (
    <div class="batch-report">
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.take}>
              <td>{stem(row.take)}</td>
              {row.problem ? (
                <td colSpan={6} class="state lost">
                  {row.problem}
                </td>
              ) : (
                <>
                  <td>{`${row.percent_labeled.toFixed(1)} %`}</td>
                  <td>{row.unused_points.toFixed(1)}</td>
                  <td>{row.faults}</td>
                  <td>{row.gaps_filled}</td>
                  <td>{row.gaps_left}</td>
                  <td>
                    {row.files.map((name) => (
                      <FileLink
                        key={name}
                        folder={folder}
                        name={name}
                        text={name.slice(stem(row.take).length).replace(/^\W/, "")}
                      />
                    ))}
                  </td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <FileLink folder={folder} name="report.csv" />
    </div>
  );
}

export function Import({ open }: { open: Reel }) {
  const waiting = !!useStore(busy);
  return (
    <>
      <p>
        {`The files are in the show's folder, under lab/${open.day}/exports. `}
        Check that the subject stands upright, at the right size. BVH is in centimetres.
      </p>
      <Button
        disabled={waiting}
        onClick={() => work("Noting it", "Not noted", open.routes.imported)}
      >
        It opened correctly
      </Button>
    </>
  );
}
