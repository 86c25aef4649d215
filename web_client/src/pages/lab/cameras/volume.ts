/** The cameras as the server tells of them, and what the page can do to them. */

import { pick } from "../../../desk/folders";
import { Store } from "../../../ui/store";
import { attempt, tell } from "../../../ui/Toasts";
import { call, query, socketUrl, upload } from "../../../wire/api";
import { Line } from "../../../wire/line";
import type { Glimpse, RigChoice, VolumeState } from "../../../wire/messages";
import { addFiles, busy, openStep, showStream, work } from "../state";

export const CAMERA_STEP = 0;
export const volume = new Store<VolumeState | null>(null);
export const glimpse = new Store<Glimpse | null>(null);
export const wand = new Store<RigChoice>({ length_m: 0.5, refine: "none" });

const HEADER = ["frame", "camera", "point", "x", "y"];
const FOR_CAMERAS = /\.(toml|xcp|qca\.txt|mp4|m4v|mov|avi|mkv|webm)$/i;

/** Returns the function that stops listening. */
export function watchCameras(): () => void {
  let asked = -1;
  const line = new Line(socketUrl("/ws/volume"), {
    silentSeconds: 20,
    onLost() {
      asked = -1;
      volume.set(null); // A server that starts again counts its revisions anew.
    },
    onMessage(data) {
      const seen: Glimpse = JSON.parse(data as string);
      if (seen.revision !== asked) void refresh();
      asked = seen.revision;
      glimpse.set(seen);
    },
  });
  line.open();
  return () => {
    line.close();
    volume.set(null);
  };
}

async function refresh(): Promise<void> {
  const state = await attempt("The cameras were not read", call<VolumeState>("GET", "volume"));
  if (state && state.revision >= (volume.value?.revision ?? 0)) volume.set(state);
}

/** Do something to the cameras, with their step and their view in front. */
export function act<Answer>(doing: string, failure: string, route: string, body?: object) {
  const [method, path] = route.split(" ");
  return inFront(doing, failure, () => call<Answer>(method, `volume/${path}`, body));
}

function inFront<Answer>(doing: string, failure: string, task: () => Promise<Answer>) {
  openStep.set(CAMERA_STEP);
  showStream();
  return work(doing, failure, () => task().finally(refresh));
}

export function warn(warnings: string[] = []): void {
  for (const text of warnings) tell({ text, trouble: true });
}

export const rigPath = (name: string) => `rigs/${encodeURIComponent(name)}`;

/** Rigs, image points and videos go to the cameras, and all else to the day's folder. */
export async function addAnyFiles(files: File[]): Promise<void> {
  const others: File[] = [];
  for (const body of files) {
    if (busy.value || !(await isForCameras(body))) others.push(body);
    else {
      const send = () => upload<string[]>(`volume/files${query({ name: body.name })}`, body);
      warn(await inFront(`Reading ${body.name}`, "The cameras are unchanged", send));
    }
  }
  if (others.length) await addFiles(others);
}

addAnyFiles.hint =
  "A marker file joins the day's takes, and a subject, VSK or VST the subjects. " +
  "A rig, a wand's points or a board's videos go to the cameras.";

export function pickFiles(): void {
  pick(addAnyFiles);
}

async function isForCameras(file: File): Promise<boolean> {
  if (!/\.csv$/i.test(file.name)) return FOR_CAMERAS.test(file.name);
  const start = file.slice(0, 4000).text();
  const text = (await start.catch(() => "")).replace(/\0/g, ""); // UTF-16 has zeros between.
  const rows = text.toLowerCase().split(/[\r\n]+/);
  return rows.some((row) => HEADER.every((title) => row.split(/\W+/).includes(title)));
}
