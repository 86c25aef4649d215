/** The routes of docs/reference/control.md. A failure is an Error whose message is fit to show. */

import type * as wire from "./messages";

const NO_ANSWER = "the server does not answer";
export const WATCH_ONLY =
  "This link can only watch. To control the show, open the control link that the server printed.";

/** The server wants the control token, which this page was not given. */
export class WatchOnlyError extends Error {}

function refusal(status: number, answer: { detail?: unknown } | null): Error {
  if (status === 401) return new WatchOnlyError(WATCH_ONLY);
  const detail = answer?.detail;
  return new Error(typeof detail === "string" ? detail : `the server answered ${status}`);
}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (response.ok) return response;
  throw refusal(response.status, await response.json().catch(() => null));
}

export async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const json = body && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  return (await request(`/api/${path}`, { method, ...json })).json();
}

export async function upload<Answer>(path: string, body: File): Promise<Answer> {
  return (await request(`/api/${path}`, { method: "POST", body })).json();
}

export function query(values: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return `?${given.map(([key, value]) => `${key}=${encodeURIComponent(`${value}`)}`).join("&")}`;
}

export function socketUrl(path: string): string {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
}

export async function fetchShapeFile(hash: string, kind: "glb" | "basis"): Promise<ArrayBuffer> {
  return (await request(`/shapes/${encodeURIComponent(hash)}.${kind}`)).arrayBuffer();
}

export async function fetchPose(character: number, move: number, frame: number) {
  return (await request(`/api/cast/${character}/pose${query({ move, frame })}`)).arrayBuffer();
}

export function act(action: "next-character" | "recentre" | "record", performer?: number) {
  return call<wire.Status>("POST", `actions/${action}${query({ performer })}`);
}

export const toggleMood = (mood: string, performer: number) =>
  call<wire.Status>("POST", `actions/mood${query({ mood, performer })}`);

export const fetchScene = () => call<wire.Scene>("GET", "scene");
export const listMoods = () => call<wire.Moods>("GET", "moods");
export const listSources = () => call<wire.SourceChoice[]>("GET", "sources");
export const listLinks = (performer?: number) =>
  call<wire.Links>("GET", `links${query({ performer })}`);

export const performers = {
  add: (change: wire.PerformerChange) => call<wire.Scene>("POST", "performers", change),
  change: (id: number, change: wire.PerformerChange) =>
    call<wire.Scene>("PATCH", `performers/${id}`, change),
  cast: (id: number, choice: wire.CastChoice) =>
    call<wire.Scene>("PUT", `performers/${id}/characters`, choice),
  remove: (id: number) => call<wire.Scene>("DELETE", `performers/${id}`),
};

export const takes = {
  list: () => call<wire.TakeInfo[]>("GET", "takes"),
  url: (name: string) => `/api/takes/${encodeURIComponent(name)}`,
  export: async (name: string, format: string, character?: number) =>
    (await request(`${takes.url(name)}/export${query({ format, character })}`)).blob(),
};

const lesson = (method: string, path: string, body?: object) =>
  call<wire.StudioMessage>(method, `studio${path}`, body);

export const studio = {
  state: () => lesson("GET", ""),
  open: (choice: wire.StudioChoice) => lesson("PUT", "", choice),
  change: (change: wire.StudioChange) => lesson("PATCH", "", change),
  close: () => lesson("DELETE", ""),
  addSlot: (choice: wire.SlotChoice) => lesson("POST", "/slots", choice),
  setSlot: (slot: number, choice: wire.SlotChoice) => lesson("PUT", `/slots/${slot}`, choice),
  removeSlot: (slot: number) => lesson("DELETE", `/slots/${slot}`),
  capture: (choice: wire.CaptureChoice) => lesson("POST", "/capture", choice),
  stopCapture: () => lesson("DELETE", "/capture"),
  save: (choice: wire.SaveChoice) => lesson("POST", "/save", choice),
};

/** What to make of a portrait: whether it gets a body, and which face, counted from 1. */
export interface Likeness {
  body?: true;
  face?: number;
}

/** `onProgress` gets the share sent so far, which `fetch` cannot tell. */
export function sendFile(
  file: File,
  likeness: Likeness,
  onProgress: (share: number) => void,
): Promise<wire.Dropped> {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("POST", `/api/files${query({ name: file.name, ...likeness })}`);
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    sending.onerror = () => reject(new Error(`it cannot be read, or ${NO_ANSWER}`));
    sending.onload = () =>
      sending.status < 300
        ? resolve(sending.response)
        : reject(refusal(sending.status, sending.response));
    sending.send(file);
  });
}
