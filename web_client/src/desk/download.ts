import { attempt, tell } from "../ui/Toasts";

/** A browser reads a blob's address some time after the click. */
const KEEP_BLOB_MS = 60_000;

/** Fetched and not left to a link, so that a refusal is shown and not saved as a file. */
export async function download(name: string, making: Promise<Blob>): Promise<void> {
  tell({ text: `Making ${name}…`, progress: 1 }, name);
  const blob = await attempt(`${name} was not made`, making, name);
  if (!blob) return;
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
  tell({ text: `${name} is in your downloads.` }, name);
}
