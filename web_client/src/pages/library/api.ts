/** The routes of docs/reference/library-page.md. */

import { call, query, request, upload } from "../../wire/api";
import type * as wire from "../../wire/messages";

const fetchFor = (path: string, { file, start, end }: wire.LibraryStretch) =>
  request(`/api/library/${path}${query({ file, start, end })}`);
const array = async (kind: string, part: wire.LibraryStretch) =>
  (await fetchFor(`arrays/${kind}`, part)).arrayBuffer();
const change = (method: string, path: string, body?: object) =>
  call<wire.LibraryNews>(method, path, body);

export const library = {
  catalogue: () => call<wire.LibraryCatalogue>("GET", "library"),
  news: () => change("GET", "library/news"),
  refresh: () => change("POST", "library/refresh"),
  send: (file: string, body: File) => upload<string>(`library/files${query({ file })}`, body),
  remove: (file: string) => change("DELETE", `library/files${query({ file })}`),
  search: (asked: wire.LibrarySearch) => call<wire.LibraryAnswer>("POST", "library/search", asked),
  spans: (file: string, mirror: boolean) =>
    call<wire.LibrarySpan[]>("GET", `library/spans${query({ file, mirror })}`),
  joints: async (part: wire.LibraryStretch) => new Float32Array(await array("joints", part)),
  features: async (part: wire.LibraryStretch) => new Uint8Array(await array("features", part)),
  similarity: async (part: wire.LibraryStretch) =>
    new Float32Array(await array("similarity", part)),
  export: async (part: wire.LibraryStretch, format: string) =>
    (await fetchFor(`export/${format}`, part)).blob(),
  learn: (lesson: wire.LibraryLesson) => change("POST", "library/templates", lesson),
  forget: (name: string) => change("DELETE", `library/templates${query({ name })}`),
  bind: (performer: number, bindings: wire.Binding[]) =>
    change("PUT", `performers/${performer}/bindings`, bindings),
  performed: (performer: number, seconds: number) =>
    call<wire.LibraryStretch>("POST", `library/performed${query({ performer, seconds })}`),
};
