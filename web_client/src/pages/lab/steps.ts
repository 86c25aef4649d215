/** The ten steps from cameras to an imported file, and which of them are done. */

import type { EditKind, LabTake } from "../../wire/messages";

export interface Facts {
  streaming: boolean;
  /** Whether the stream is the built-in performer. */
  demo: boolean;
  /** Of the show's own cameras. `done` is null if they are not connected. */
  cameras: { done: boolean | null; advice: string } | null;
  takes: LabTake[];
  /** The open take, and what is still wrong with it. */
  take?: LabTake;
  gaps: number;
  faults: number;
  subjects: number;
  passed: boolean;
}

export interface Step {
  title: string;
  advice: string;
  done: boolean;
}

export function checklist({
  streaming,
  demo,
  cameras,
  takes,
  take,
  gaps,
  faults,
  subjects,
  passed,
}: Facts): Step[] {
  const seen = streaming || takes.length > 0;
  const motion = takes.filter(({ calibrates }) => !calibrates);
  const current = take && !take.calibrates ? take : undefined;
  // With no take open, a step is done once it is done for all of them.
  const all = (test: (each: LabTake) => boolean) =>
    subjects > 0 && (current ? test(current) : motion.length > 0 && motion.every(test));
  const has = (each: LabTake, ...kinds: EditKind[]) =>
    each.exported || kinds.some((kind) => each.edits.includes(kind));
  const labeled = (each: LabTake) => has(each, "label") || (each.percent_labeled ?? 0) > 0;
  const onTake = (advice: string) => (current ? advice : "Open a take from the day's list.");
  function towardSubject(): string {
    if (take?.percent_labeled) return "Give the subject a name, and calibrate from this take.";
    if (take) return "Name the markers of this take, and calibrate a subject from it.";
    if (takes.length) return "Open the take to calibrate from.";
    if (demo) return "Record this performer for half a minute, or try simulated cameras.";
    return "Record a T-pose followed by a range of motion.";
  }
  const rows: [string, boolean, string][] = [
    [
      "Calibrate cameras",
      cameras?.done ?? seen,
      cameras?.advice ?? "Connect to a marker system, try simulated cameras, or drop a C3D file.",
    ],
    [
      "Put markers on the subject",
      seen && (cameras?.done !== false || subjects > 0),
      "Put the markers on, and check their count.",
    ],
    ["Calibrate the subject", subjects > 0, towardSubject()],
    [
      "Check the calibration",
      subjects > 0 && (passed || motion.some(labeled)),
      "Read the report. Mend what it names and calibrate again, or go on.",
    ],
    ["Record motion", subjects > 0 && motion.length > 0, "Name a take, and record it."],
    [
      "Clean up the cloud",
      all((each) => has(each, "crop") || labeled(each)),
      onTake("Crop the ends if they need it, then label the take."),
    ],
    ["Label the markers", all(labeled), onTake("Label the take.")],
    [
      "Clean up the data",
      all((each) =>
        each === current && !each.exported
          ? labeled(each) && !faults && (!gaps || has(each, "fill"))
          : has(each, "fill"),
      ),
      onTake("Mend the faults, fill the gaps, then smooth."),
    ],
    ["Export", all((each) => each.exported), "Export this take, or batch the whole day."],
    [
      "Import it",
      current ? current.imported : motion.some((each) => each.imported),
      "Open one exported file in the program that receives it.",
    ],
  ];
  return rows.map(([title, done, advice]) => ({ title, done, advice }));
}
