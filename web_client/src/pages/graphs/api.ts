/** The routes of docs/reference/graphs-page.md. */

import { call, query, request, upload } from "../../wire/api";
import type * as wire from "../../wire/messages";

/** Some JSON, and points as (..., 3) metres. */
export interface Packet<Head> {
  head: Head;
  points: Float32Array;
}

export function unpack<Head>(data: ArrayBuffer): Packet<Head> {
  const length = new DataView(data).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
  return { head, points: new Float32Array(data, 4 + length) };
}

const change = (method: string, path: string, body?: object) =>
  call<wire.GraphSheet>(method, `graphs${path}`, body);
const bytes = async (path: string, values: Record<string, string | number>) =>
  (await request(`/api/graphs/${path}${query(values)}`)).arrayBuffer();

export const graphs = {
  sheet: () => change("GET", ""),
  choose: (choice: wire.GraphClips) => change("PUT", "/clips", choice),
  open: (name?: string) => change("POST", `/open${query({ name })}`),
  save: (choice: wire.GraphName) => change("POST", "/save", choice),
  configure: (settings: wire.GraphSettings) => change("PUT", "/settings", settings),
  halve: () => change("POST", "/halves"),
  delete: (piece: wire.GraphPiece) => change("POST", "/deleted", piece),
  restore: () => change("DELETE", "/deleted"),
  place: (places: wire.GraphPlaces) => change("PUT", "/places", places),
  step: (way: "undo" | "redo") => change("POST", `/history/${way}`),
  steer: (play: wire.GraphPlay) => call<wire.GraphPlay>("PUT", "graphs/play", play),
  stage: () => call<string[]>("POST", "graphs/stage"),
  clip: async (name: string) => unpack<wire.GraphReel>(await bytes("clip", { name })),
  piece: async (piece: wire.GraphPiece) =>
    unpack<wire.GraphReel>(await bytes("piece", { ...piece })),
  matrix: async (group: string) => new Float32Array(await bytes("matrix", { group })),
  send: (body: File, name: string) =>
    upload<wire.GraphArrival>(`graphs/files${query({ name })}`, body),
};
