/** Opens logs: from a path on this server, from files, or the one that the page comes with. */

import { readMatch } from "../../match/log";
import type { Timeline } from "../../match/timeline";
import { request } from "../../wire/api";
import exhibitionIntentions from "./exhibition.intentions?url";
import exhibition from "./exhibition.match?url";

/** It needs no engine, so there is a match to watch while that compiles on a first start. */
export const EXHIBITION = "exhibition";
export const LIVE_ADDRESS = "/match?live";
/** Logs here may have a side file, and one of them may be the live match's. */
export const KEPT = "/matches/";
const MOST_BYTES = 30e6;

async function bytesOf(source: Blob | Promise<Response>): Promise<Uint8Array> {
  const blob = source instanceof Blob ? source : await (await source).blob();
  if (blob.size > MOST_BYTES) throw new Error("It is too large to be a match.");
  return new Uint8Array(await blob.arrayBuffer());
}

export async function fetchLog(log: string): Promise<Timeline> {
  const path = log === EXHIBITION ? exhibition : log;
  if (!path.startsWith("/") || new URL(path, location.href).origin !== location.origin)
    throw new Error("A link can only name a log on this server.");
  const beside = path.startsWith(KEPT) && path.replace(/\.match$/, ".intentions");
  const side = log === EXHIBITION ? exhibitionIntentions : beside;
  const intentions = side ? bytesOf(request(side)).catch(() => undefined) : undefined;
  return readMatch(await bytesOf(request(path)), await intentions);
}

/** The first log among them, with its side file if that is there too. */
export async function readFiles(files: File[]): Promise<Timeline> {
  const log = files.find(({ name }) => /\.match$/i.test(name)) ?? files[0];
  const side = files.find(({ name }) => name === log.name.replace(/\.\w+$/, ".intentions"));
  return readMatch(await bytesOf(log), side && (await bytesOf(side)));
}
