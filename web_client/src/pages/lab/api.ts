/** The routes of docs/reference/lab.md. */

import { call, query, request, upload } from "../../wire/api";
import type * as wire from "../../wire/messages";

const dayPath = (day: string) => `lab/days/${encodeURIComponent(day)}`;

export const lab = {
  day: (day?: string) => call<wire.LabDay>("GET", `lab${query({ day })}`),
  progress: () => call<number | null>("GET", "lab/progress"),
  follow: (choice: wire.Following) => call<string[]>("PUT", "lab/following", choice),
  record: (slate: wire.Slate) => call<wire.LabFile>("POST", "lab/recording", slate),
  stop: () => call<wire.LabFile | null>("DELETE", "lab/recording"),
  calibrate: (choice: wire.SubjectChoice) =>
    call<wire.SubjectSheet>("POST", "lab/subjects", choice),
  subject: (name: string) =>
    call<wire.SubjectSheet>("GET", `lab/subjects/${encodeURIComponent(name)}`),
  batch: (day: string, choice: wire.BatchChoice) =>
    call<wire.BatchRow[]>("POST", `${dayPath(day)}/batch`, choice),
  exportUrl: (day: string, name: string) =>
    `/api/${dayPath(day)}/exports/${encodeURIComponent(name)}`,
  send: (day: string, body: File) =>
    upload<wire.LabFile>(`${dayPath(day)}/files${query({ name: body.name })}`, body),
};

export function takeRoutes(day: string, name: string) {
  const path = `${dayPath(day)}/takes/${encodeURIComponent(name)}`;
  const bytes = async (part: string, values: Record<string, number | string>) =>
    (await request(`/api/${path}/${part}${query(values)}`)).arrayBuffer();
  return {
    open: () => call<wire.Sheet>("GET", path),
    edit: (edit: wire.Edit, revision?: string) =>
      call<wire.Sheet>("POST", `${path}/edits${query({ revision })}`, edit),
    step: (way: "undo" | "redo") => call<wire.Sheet>("POST", `${path}/${way}`),
    faults: () => call<wire.LabFault[]>("GET", `${path}/faults`),
    export: (choice: wire.ExportChoice) => call<string[]>("POST", `${path}/exports`, choice),
    imported: () => call<null>("POST", `${path}/imported`),
    spans: async () => new Uint32Array(await bytes("spans", {})),
    points: async (start: number, end: number, revision: string) =>
      new Float32Array(await bytes("points", { start, end, revision })),
    envelope: async (channel: number, start: number, end: number) =>
      new Float32Array(await bytes("analog", { channel, start, end })),
  };
}

export type TakeRoutes = ReturnType<typeof takeRoutes>;
