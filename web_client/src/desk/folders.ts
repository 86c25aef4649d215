/** Files with the paths that they have in a dropped or picked folder. */

export const pathOf = (file: File) => file.webkitRelativePath || file.name;

/** All files among these entries and below them. Hidden ones are passed over. */
export async function filesIn(entries: FileSystemEntry[]): Promise<File[]> {
  const files: File[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      const value = entry.fullPath.slice(1);
      files.push(Object.defineProperty(file, "webkitRelativePath", { value }));
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    // A reader gives a hundred entries at a time.
    for (let some = await next(); some.length; some = await next()) {
      for (const file of await filesIn(some)) files.push(file);
    }
  }
  return files;
}

/** For a failure that is told after the file's name, which the server's message begins with too. */
export function namedOnce<T>(file: File, sending: Promise<T>): Promise<T> {
  return sending.catch((error: Error) => {
    error.message = error.message.replace(`${file.name}: `, "");
    throw error;
  });
}

export function pick(take: (files: File[]) => unknown, folder = false): void {
  const choice = { type: "file", multiple: true, webkitdirectory: folder };
  const input = Object.assign(document.createElement("input"), choice);
  input.onchange = () => take(Array.from(input.files ?? []));
  input.click();
}
